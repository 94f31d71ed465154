from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.admin.reasons import reason_field
from accounts.models import User
from accounts.sanctions.models import Sanction

LONGEST = timedelta(days=365)

MEASURES = [
    (Sanction.Kind.WARNING, _("Warn")),
    (Sanction.Kind.MUTE, _("Mute: no chat until a date")),
    (Sanction.Kind.SUSPENSION, _("Suspend: no play until a date")),
    (Sanction.Kind.BAN, _("Ban: resigns all their matches")),
]


class SanctionForm(forms.Form):
    kind = forms.ChoiceField(label=_("Measure"), choices=MEASURES, widget=forms.RadioSelect)
    until = forms.DateField(
        label=_("Until"),
        required=False,
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        help_text=_("For a mute or a suspension. It ends as that day begins for the player."),
    )
    reason = reason_field(_("The player reads this. Do not say who reported them."))

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("kind") in Sanction.TIMED and "until" in self.cleaned_data:
            day, today = self.cleaned_data["until"], timezone.localdate()
            if day is None or not today < day <= today + LONGEST:
                raise ValidationError({"until": _("Choose a day from tomorrow to a year from now.")})
        return self.cleaned_data

    def end_for(self, user: User) -> datetime | None:
        day: date | None = self.cleaned_data["until"]
        return datetime.combine(day, time(), user.zone) if day else None
