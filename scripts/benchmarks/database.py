"""The database's time in a click and in an idle club poll, beside any revision's.

`scripts/bench database REVISION` samples the stack, and counts whatever runs inside Django's
database layer: building queries, waiting for SQLite, and making objects of the rows. It needs git.
"""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from importlib import import_module
from itertools import count
from pathlib import Path
from urllib.parse import urlencode

_FORM = "application/x-www-form-urlencoded"


def sampled(request, times):
    """Milliseconds a request, in the database and in all."""
    spent, last = 0.0, time.perf_counter()

    def sample(_, frame):
        nonlocal spent, last
        while frame and "/django/db/" not in frame.f_code.co_filename:
            frame = frame.f_back
        now = time.perf_counter()
        spent, last = spent + (now - last) * bool(frame), now

    signal.signal(signal.SIGALRM, sample)
    started = last
    signal.setitimer(signal.ITIMER_REAL, 0.00047, 0.00047)
    for _ in range(times):
        request()
    signal.setitimer(signal.ITIMER_REAL, 0)
    return 1000 * spent / times, 1000 * (time.perf_counter() - started) / times


def measure():
    """In the working folder's copy of the app, through WSGI, with no server."""
    sys.path[0] = str(Path.cwd())
    from django.test import RequestFactory

    from retriever_site.start_up import prepare
    from retriever_site.wsgi import application

    prepare()
    browser, seconds = RequestFactory(headers={"Host": "localhost"}), count()

    def send(path, **form):
        token = browser.cookies.get("retriever_csrf")
        headers = {"HX-Request": "true", "X-CSRFToken": token and token.value}
        request = (
            browser.post(path, urlencode(form), _FORM, headers=headers)
            if form
            else browser.get(path)
        )
        response = application(request.environ, lambda *_: None)
        text = b"".join(response).decode()
        response.close()
        assert response.status_code < 400
        browser.cookies.update(response.cookies)
        return send(response.url) if response.status_code == 302 else (path, text)

    def find(pattern, text):
        found = re.search(pattern, text)
        return found and found[1]

    import_module("retriever_site.limits").time = lambda: next(seconds)  # a request a second
    send("/")
    table, page = send("/play/", table="default")

    def click():
        nonlocal page
        form = {"version": find(r'"version" value="(\d+)', page)}
        if move := find(r'data-advice="(\w+)', page):
            form |= {"move": move, "prepared": find(r'"prepared" value="([^"]*)', page)}
        _, page = send(f"{table}{'act' if move else 'next'}/", **form)

    _, club = send("/clubs/", name="Club", player="Host", welcome=5000)
    seat = find(r'href="([^"]*/tables/\d+/)"', club)
    send(f"{seat}sit/", chips=500)
    version = find(r'data-version="([\d.]+)', send(f"{seat}poll/", version="")[1])

    def poll():
        assert not send(f"{seat}poll/", version=version)[1]

    sampled(click, 50)
    print(json.dumps({"A click": sampled(click, 500), "An idle poll": sampled(poll, 3000)}))


def main(revision):
    from scripts.benchmarks.timing import both_versions, report

    def run(root):
        with tempfile.TemporaryDirectory() as folder:
            environment = {"RETRIEVER_DATA_DIR": folder, "PYTHONPATH": ""}
            environment["DJANGO_SETTINGS_MODULE"] = "retriever_site.settings"
            command = [sys.executable, __file__, "--measure"]
            return json.loads(
                subprocess.check_output(command, cwd=root, env=os.environ | environment)
            )

    with both_versions(revision) as roots:
        rounds = [[run(root) for root in roots] for _ in range(3)]
    print(f"Each is this version / {revision}, at the best of three rounds.")
    for what in rounds[0][0]:
        (old, old_all), (new, new_all) = (min(each[n][what] for each in rounds) for n in (0, 1))
        report(f"{what}, in the database", f"{new:.2f} / {old:.2f} ms = {new / old:.2f}")
        report("  as a share of the request", f"{new / new_all:.0%} / {old / old_all:.0%}")


if __name__ == "__main__":
    measure() if sys.argv[1:] == ["--measure"] else main(*sys.argv[1:])
