"""The Django project, and the `retriever` program."""
