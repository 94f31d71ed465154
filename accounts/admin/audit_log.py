from django.contrib import admin
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from accounts.admin.lookups import ViewOnlyAdmin
from accounts.audit.models import AuditEntry


@admin.register(AuditEntry)
class AuditAdmin(ViewOnlyAdmin):
    list_display = ("created_at", "actor_name", "action", "user_name", "about", "why")
    list_filter = ("action", "created_at")
    search_fields = ("actor_name", "user_name", "subject", "reason")
    search_help_text = _("A name, a subject such as “Report #12”, or words of the reason.")
    ordering = ("-pk",)
    fields = ("created_at", "actor_name", "action", "user_name", "subject", "reason")

    @admin.display(description=_("about"))
    def about(self, entry: AuditEntry) -> str:
        return Truncator(entry.subject).chars(60)

    @admin.display(description=_("why"))
    def why(self, entry: AuditEntry) -> str:
        return Truncator(entry.reason).chars(80)
