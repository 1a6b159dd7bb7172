#!/usr/bin/env python
import os
import sys

from retriever_site.program import manage

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "retriever_site.settings")
    manage(sys.argv)
