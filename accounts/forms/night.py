from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import FULL_HOURS, User

LONGEST_NIGHT = 12


class NightForm(forms.ModelForm):  # type: ignore[type-arg]
    night_starts = forms.TypedChoiceField(label=_("From"), choices=FULL_HOURS, coerce=int)
    night_ends = forms.TypedChoiceField(label=_("Until"), choices=FULL_HOURS, coerce=int)

    class Meta:
        model = User
        fields = ["night_starts", "night_ends"]

    def clean(self) -> dict[str, Any]:
        hours = self.cleaned_data
        if not self.errors and (hours["night_ends"] - hours["night_starts"]) % 24 > LONGEST_NIGHT:
            raise forms.ValidationError(gettext("A night can last %d hours at most.") % LONGEST_NIGHT)
        return hours
