"""The real settings, with a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["RETRIEVER_DATA_DIR"] = tempfile.mkdtemp(prefix="retriever-test-")
# Servers that tests start inherit the environment, and must never be given a real database.
os.environ["DATABASE_URL"] = os.environ.get("RETRIEVER_TEST_DATABASE_URL", "")
atexit.register(shutil.rmtree, os.environ["RETRIEVER_DATA_DIR"], ignore_errors=True)

from retriever_site.settings import *  # noqa: E402, F403
from retriever_site.settings import DATA_DIR, DATABASES  # noqa: E402

if not os.environ.pop("DATABASE_URL"):  # a file, since requests at one moment need real locking
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += ";PRAGMA synchronous=OFF"
