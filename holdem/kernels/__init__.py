"""The compiled loops.

Importing any module here imports numba, which takes a second. So callers import them inside
the function that needs them, and `migrate` and `--help` stay quick.
"""
