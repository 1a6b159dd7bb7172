"""A throwaway PostgreSQL on loopback.

`python -m tests.postgres COMMAND...` runs a command with RETRIEVER_TEST_DATABASE_URL naming one.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.processes import free_port

_FOUND = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
PROGRAMS = next((Path(path).parent for path in _FOUND if path), None)
_USER = "postgres" if os.name == "posix" and os.getuid() == 0 else None  # it will not run as root


class Cluster:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"postgres://retriever@127.0.0.1:{self.port}/postgres"
        self._run(
            "initdb",
            "--auth=trust",
            "--username=retriever",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync",
        )

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "--log", f"{self.folder}/log", "--options", options)

    def stop(self, check=True):
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate", check=check)

    def _run(self, program, *arguments, check=True):
        command = [PROGRAMS / program, "--pgdata", f"{self.folder}/data", *arguments]
        subprocess.run(command, user=_USER, cwd=self.folder, stdout=subprocess.DEVNULL, check=check)


@contextmanager
def cluster():
    with tempfile.TemporaryDirectory() as folder:
        if _USER:
            shutil.chown(folder, _USER)
        server = Cluster(folder)
        server.start()
        try:
            yield server
        finally:
            server.stop(check=False)


if __name__ == "__main__":
    with cluster() as server:
        environment = os.environ | {"RETRIEVER_TEST_DATABASE_URL": server.url}
        status = subprocess.call(sys.argv[1:], env=environment)
    sys.exit(status)
