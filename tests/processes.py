"""Real processes on loopback."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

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
def running(*arguments, env=None, **options):
    with subprocess.Popen(
        arguments, cwd=ROOT, env=os.environ | (env or {}), text=True, **options
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def serving(folder, port=0):
    """The app as people start it. Yields its address and its process."""
    arguments = (*RETRIEVER, "--port", str(port), "--no-browser")
    with running(
        *arguments, env={"RETRIEVER_DATA_DIR": str(folder)}, stdout=subprocess.PIPE
    ) as server:
        greeting = server.stdout.readline()
        assert "http://" in greeting
        yield next(word for word in greeting.split() if word.startswith("http")).rstrip("/"), server
