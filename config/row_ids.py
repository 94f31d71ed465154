"""The `<id:…>` of a route: the number of a database row."""

from django.db.models import BigIntegerField
from django.urls.converters import IntConverter


class RowIdConverter(IntConverter):
    """A number that no row can have is a 404. Looked up as a foreign key, it would overflow in SQLite."""

    def to_python(self, value: str) -> int:
        if (number := int(value)) > BigIntegerField.MAX_BIGINT:
            raise ValueError(value)
        return number
