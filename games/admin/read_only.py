import re
from typing import Any, ClassVar

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest

_MATCH_NUMBER = re.compile(r"#([0-9]{1,18})")


class ReadOnlyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Shows the fields that it names, changes none, and lets no query string ask about the others."""

    match_field: ClassVar[str]  # where a search for "#12" looks

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django allows any field of the model, so `?seed__startswith=a` would spell a seed out letter by letter.
        field, _, comparison = lookup.partition("__")
        filters = {getattr(entry, "parameter_name", entry) for entry in self.list_filter}
        return field in filters and comparison in ("", "exact", "gte", "lt")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if number := _MATCH_NUMBER.fullmatch(search_term.strip()):
            return queryset.filter(**{self.match_field: int(number[1])}), False
        return super().get_search_results(request, queryset, search_term)
