from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.formats import localize
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.admin.read_only import ReadOnlyAdmin
from games.mail.message import message_id
from games.mail.resending import resend
from games.models import Mail


@admin.register(Mail)
class MailAdmin(ReadOnlyAdmin):
    """Each mail's fate, and never its words."""

    list_display = ("__str__", "to", "match", "fate", "why", "attempts", "created_at")
    list_filter = ("status", "kind", "reason", "created_at")
    search_fields = ("recipient__username", "recipient__email", "address")
    search_help_text = _("A player’s name, an address, or a match’s number as #12.")
    match_field = "match"
    ordering = ("-pk",)
    actions = ("send_again",)
    fieldsets = (
        (None, {"fields": ("kind", "recipient", "address", "match", "header")}),
        (
            _("Delivery"),
            {"fields": ("fate", "why", "digest", "error", "attempts", "created_at", "next_attempt", "settled_at")},
        ),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Mail]:
        return Mail.objects.select_related("recipient", "match", "digest").defer("content", "digest__content")

    @admin.display(description=_("to"))
    def to(self, mail: Mail) -> str:
        return str(mail.recipient or mail.address)

    @admin.display(description=_("fate"), ordering="status")
    def fate(self, mail: Mail) -> str:
        if mail.status == Mail.Status.PENDING and mail.reason:
            return str(_("Held") if mail.reason in Mail.HOLDS else _("To be retried"))
        if mail.status == Mail.Status.DIGESTED and mail.digest:
            facts = {"number": mail.digest.pk, "fate": self.fate(mail.digest)}
            return _("In digest #%(number)s (%(fate)s)") % facts
        return mail.get_status_display()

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

    def has_resend_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.change_mail")

    @admin.action(description=_("Send the selected mails again"), permissions=["resend"])
    def send_again(self, request: HttpRequest, mails: QuerySet[Mail]) -> None:
        count, left_alone = 0, []
        for mail in mails.order_by("pk"):
            if resend(mail):
                self.log_change(request, mail, "Sent again.")
                count += 1
            else:
                left_alone.append(str(mail))
        if count:
            done = ngettext("%d mail goes again, if it is still true.", "%d mails go again, if still true.", count)
            self.message_user(request, done % count)
        if left_alone:
            why = _("Still waiting to go, or their words are no longer stored: %s.") % ", ".join(left_alone)
            self.message_user(request, why, messages.WARNING)
