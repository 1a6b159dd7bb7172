"""The real settings, with a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["RETRIEVER_DATA_DIR"] = tempfile.mkdtemp(prefix="retriever-test-")
atexit.register(shutil.rmtree, os.environ["RETRIEVER_DATA_DIR"], ignore_errors=True)

from retriever_site.settings import *  # noqa: E402, F403
from retriever_site.settings import DATA_DIR, DATABASES  # noqa: E402

# A file, as in real use: requests at the same moment need real locking.
DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
