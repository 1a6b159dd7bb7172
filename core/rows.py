"""Fetching rows on the paths that every click takes, where building a query costs more than it."""

from typing import Any, TypeVar

from django.db import connection, models

_Model = TypeVar("_Model", bound=models.Model)


def rows_where(model: type[_Model], **equal_to: Any) -> list[_Model]:
    """What `filter` finds for fields that equal these values, in no order."""
    fields = [model._meta.get_field(name) for name in equal_to]
    columns = [each for each in fields if isinstance(each, models.Field)]
    tests = " AND ".join(f'"{each.column}" = %s' for each in columns)
    values = [
        each.get_db_prep_value(value, connection)
        for each, value in zip(columns, equal_to.values(), strict=True)
    ]
    query = f"SELECT * FROM {model._meta.db_table} WHERE {tests}"
    return list(model._default_manager.raw(query, values))
