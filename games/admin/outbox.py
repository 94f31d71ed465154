from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.formats import localize
from django.utils.translation import gettext_lazy as _

from games.admin.read_only import ReadOnlyAdmin
from games.mail.message import message_id
from games.models import Mail


@admin.register(Mail)
class MailAdmin(ReadOnlyAdmin):
    """Each mail's fate, and never its words."""

    list_display = ("__str__", "to", "match", "status", "why", "attempts", "created_at")
    list_filter = ("status", "kind", "reason", "created_at")
    search_fields = ("recipient__username", "recipient__email", "address")
    search_help_text = _("A player’s name, an address, or a match’s number as #12.")
    match_field = "match"
    ordering = ("-pk",)
    fieldsets = (
        (None, {"fields": ("kind", "recipient", "address", "match", "header")}),
        (
            _("Delivery"),
            {"fields": ("status", "why", "error", "attempts", "created_at", "next_attempt", "settled_at")},
        ),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Mail]:
        return Mail.objects.select_related("recipient", "match").defer("content")

    @admin.display(description=_("to"))
    def to(self, mail: Mail) -> str:
        return str(mail.recipient or mail.address)

    @admin.display(description=_("reason"), ordering="reason")
    def why(self, mail: Mail) -> str:
        return mail.get_reason_display() or self.get_empty_value_display()

    @admin.display(description="Message-ID")
    def header(self, mail: Mail) -> str:
        return message_id(mail)

    @admin.display(description=_("next attempt"))
    def next_attempt(self, mail: Mail) -> str:
        if mail.status != Mail.Status.PENDING:
            return self.get_empty_value_display()
        return localize(timezone.localtime(mail.due_at))
