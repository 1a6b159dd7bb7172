"""Real processes on loopback."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import urlopen

ROOT = Path(__file__).parents[1]
RETRIEVER = [sys.executable, "-m", "retriever_site"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return result


def run(*arguments, **environment):
    return subprocess.run(
        arguments,
        cwd=ROOT,
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )


@contextmanager
def running(*arguments, env=None, root=ROOT, **options):
    with subprocess.Popen(
        arguments, cwd=root, env=os.environ | (env or {}), text=True, **options
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def serving(folder, port=0, root=ROOT, program=RETRIEVER, **environment):
    """The app as people start it. Yields its address and its process."""
    arguments = (*program, "--port", str(port), "--no-browser")
    environment = {"RETRIEVER_DATA_DIR": str(folder)} | environment
    with running(*arguments, env=environment, root=root, stdout=subprocess.PIPE) as server:
        greeting = server.stdout.readline()
        assert "http://" in greeting
        yield next(word for word in greeting.split() if word.startswith("http")).rstrip("/"), server


@contextmanager
def deployed(folder, root=ROOT, **environment):
    """Under gunicorn, as docs/deploying.md runs it."""
    port = free_port()
    arguments = (sys.executable, "-m", "gunicorn", "-c", "python:retriever_site.gunicorn")
    environment |= {
        "RETRIEVER_DATA_DIR": str(folder),
        "DJANGO_SETTINGS_MODULE": "retriever_site.settings",
    }
    with running(
        *arguments,
        "--bind",
        f"127.0.0.1:{port}",
        "--log-level",
        "error",
        env=environment,
        root=root,
        start_new_session=True,
    ) as server:
        try:
            wait_until(lambda: server.poll() is not None or _answers(port))
            assert server.poll() is None
            yield f"http://127.0.0.1:{port}", server
        finally:
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)


def _answers(port):
    with suppress(OSError):
        return urlopen(f"http://127.0.0.1:{port}/healthz", timeout=60).status == 200
