"""The entry point for a WSGI server."""

import os

from django.core.wsgi import get_wsgi_application

from retriever_site.start_up import open_database

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "retriever_site.settings")

application = get_wsgi_application()
open_database()
