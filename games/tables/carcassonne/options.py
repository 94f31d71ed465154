from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine import Json
from games.tables.choices import explained

FIELDS = {
    3: (_("Third edition"), _("Each field pays its owners 3 points for every finished city it touches. Today’s rule.")),
    2: (_("Second edition"), _("The same, but a city pays you only once, however many of your fields touch it.")),
    1: (_("First edition"), _("Each finished city pays 4 points to whoever has the most farmers around it.")),
}
SMALL_CITY = {
    2: (_("2 points"), _("The original rule: the smallest city pays only half.")),
    4: (_("4 points"), _("The later rule: 2 points a tile, like any other city.")),
}


class OptionsForm(forms.Form):
    # The engine's name for the option. Django moves a declared field off the class, so it shadows nothing.
    fields = forms.TypedChoiceField(  # type: ignore[assignment]
        label=_("How farmers score"),
        help_text=_("Farmers stay in their field and are paid at the end. The rule has changed twice over the years."),
        choices=explained(FIELDS),
        initial=3,
        coerce=int,
        widget=forms.RadioSelect,
    )
    small_city = forms.TypedChoiceField(
        label=_("A finished city of two tiles is worth"),
        choices=explained(SMALL_CITY),
        initial=2,
        coerce=int,
        widget=forms.RadioSelect,
    )


def describe(options: Json) -> list[str]:
    return [
        gettext("Farmers: %(edition)s") % {"edition": FIELDS[options.get("fields", 3)][0]},
        gettext("Two-tile city: %(points)s") % {"points": SMALL_CITY[options.get("small_city", 2)][0]},
    ]
