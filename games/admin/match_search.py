import re
from typing import Any, ClassVar

from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.admin.lookups import ViewOnlyAdmin

_MATCH_NUMBER = re.compile(r"#([0-9]{1,18})")


class MatchSearchAdmin(ViewOnlyAdmin):
    """For rows that belong to a match, and can be searched for by its number."""

    match_field: ClassVar[str]  # where a search for "#12" looks

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if number := _MATCH_NUMBER.fullmatch(search_term.strip()):
            return queryset.filter(**{self.match_field: int(number[1])}), False
        return super().get_search_results(request, queryset, search_term)
