from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from accounts.admin.lookups import ViewOnlyAdmin
from games.models import Outage


@admin.register(Outage)
class OutageAdmin(ViewOnlyAdmin):
    list_display = ("began_at", "ended_at")
    ordering = ("-began_at",)
    when_empty = _(
        "No outage so far. When a worker returns after more than 5 minutes, the gap is listed here, "
        "and every clock gets that time back."
    )
