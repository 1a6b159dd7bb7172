"""The app, with a clock that a test can put forward, for club tables wait on the server's time.

`python -m tests.browser.server` takes the arguments of `retriever`.
"""

import os
import sys
from datetime import timedelta
from pathlib import Path

PROGRAM = [sys.executable, "-m", "tests.browser.server"]


class Clock:
    """The seconds that it is ahead are a file's length, which is never read half written."""

    def __init__(self, data_folder):
        self.file = Path(data_folder, "seconds-ahead")
        self.file.touch()

    def put_forward(self, seconds):
        with self.file.open("ab") as file:
            file.write(b"." * seconds)

    @property
    def ahead(self):
        return timedelta(seconds=self.file.stat().st_size)


if __name__ == "__main__":
    from django.utils import timezone

    from retriever_site.program import main

    # `time.time` is left alone, since the server takes a jump in that for an outage.
    clock, real = Clock(os.environ["RETRIEVER_DATA_DIR"]), timezone.now
    timezone.now = lambda: real() + clock.ahead
    main()
