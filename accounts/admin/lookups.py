from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest

_COMPARISONS = ("", "exact", "id__exact", "isnull", "gte", "lt")


class FiltersOnlyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Lets a query string ask only what the list's own filters ask."""

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django allows any field of the model, so `?password__startswith=a` would spell a secret out letter by letter.
        field, _, comparison = lookup.partition("__")
        filters = {getattr(entry, "parameter_name", entry) for entry in self.list_filter}
        return field in filters and comparison in _COMPARISONS and "\x00" not in value  # PostgreSQL takes no NUL


class ViewOnlyAdmin(FiltersOnlyAdmin):
    """No form, link or bulk action of Django's own changes a row, not even for a superuser."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False
