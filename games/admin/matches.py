from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.formats import localize
from django.utils.timezone import localtime
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games import matches
from games.admin.inspection import inspect
from games.admin.read_only import ReadOnlyAdmin
from games.models import Match, Seat
from games.tables import TABLES

# The confirmation names each match in a field of its own, and Django takes at most 1,000 fields.
MOST_ANNULLED_AT_ONCE = 100


class GameFilter(admin.SimpleListFilter):
    title = _("game")
    parameter_name = "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(game, str(table.title)) for game, table in TABLES.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        return queryset.filter(game=self.value()) if self.value() else queryset


@admin.register(Match)
class MatchAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "status", "pace", "seated", "waiting_for", "deadline", "changed_at")
    list_filter = ("status", GameFilter, "pace", "is_public", "in_lobby", "created_at")
    search_fields = ("id__exact", "seats__user__username")
    search_help_text = _("A player’s name, or a match’s number.")
    match_field = "pk"
    ordering = ("-pk",)
    actions = ("annul",)
    # The options are shown in the table's words: as stored, they may hold a player's deck.
    fieldsets = (
        (None, {"fields": ("status", "host", "players", "rules", "revision", "is_public", "in_lobby")}),
        (_("Clock"), {"fields": ("pace", "skips_weekends", "deadline")}),
        (_("Dates"), {"fields": ("created_at", "started_at", "changed_at", "ended_at")}),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return Match.objects.prefetch_related(Prefetch("seats", Seat.objects.select_related("user")))

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        match = context["original"]
        context |= {
            "inspection": inspect(match) if match.has_started else None,
            "invitations": match.invitations.select_related("user"),
            "may_annul": self.has_annul_permission(request) and not _is_called_off(match),
        }
        return super().render_change_form(request, context, *args, **kwargs)

    def get_view_on_site_url(self, obj: Match | None = None) -> str | None:
        return obj.get_absolute_url() if obj and obj.is_public else None  # a private table is closed to staff too

    @admin.display(description=_("players"))
    def seated(self, match: Match) -> str:
        return ", ".join(seat.name for seat in match.seats.all())

    @admin.display(description=_("waiting for"))
    def waiting_for(self, match: Match) -> str | None:
        return ", ".join(seat.name for seat in match.seats.all() if seat.is_waited_for) or None

    @admin.display(description=_("deadline"))
    def deadline(self, match: Match) -> str | None:
        deadlines = [seat.deadline for seat in match.seats.all() if seat.deadline]
        return localize(localtime(min(deadlines))) if deadlines else None

    @admin.display(description=_("options"))
    def rules(self, match: Match) -> str:
        return " · ".join(match.option_summary)

    def has_annul_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.change_match")

    @admin.action(description=_("Annul the selected matches"), permissions=["annul"])
    def annul(self, request: HttpRequest, selected: QuerySet[Match]) -> HttpResponse | None:
        if selected.count() > MOST_ANNULLED_AT_ONCE:
            self.message_user(request, _("Annul at most %d matches at once.") % MOST_ANNULLED_AT_ONCE, messages.ERROR)
        elif "confirmed" not in request.POST:
            context = {"title": _("Annul matches"), "opts": self.opts, "matches": selected}
            page = "admin/games/match/annul.html"
            return TemplateResponse(request, page, self.admin_site.each_context(request) | context)
        elif count := sum(self._annul(request, match) for match in selected):
            self.message_user(request, ngettext("Annulled %d match.", "Annulled %d matches.", count) % count)
        return None

    def _annul(self, request: HttpRequest, match: Match) -> bool:
        try:
            with transaction.atomic():
                matches.annul(match)
                self.log_change(request, match, "Annulled.")
        except matches.Refused as refusal:
            self.message_user(request, f"{match}: {refusal}", messages.WARNING)
            return False
        return True


def _is_called_off(match: Match) -> bool:
    return match.status in (Match.Status.ANNULLED, Match.Status.CANCELLED)
