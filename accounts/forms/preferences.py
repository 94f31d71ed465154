from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import MailKind, User


class PreferencesForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["time_zone", *(kind.switch for kind in MailKind)]
        help_texts = {
            "time_zone": _("Every time on the site is shown in this zone."),
            MailKind.INVITATION.switch: _("When someone invites you to a match."),
            MailKind.TURN.switch: _("When a match is waiting for your move."),
            MailKind.REMINDER.switch: _("When the others have been waiting for a while."),
            MailKind.RESULT.switch: _("When one of your matches ends."),
        }

    def mail_switches(self) -> list[forms.BoundField]:
        return [self[kind.switch] for kind in MailKind]
