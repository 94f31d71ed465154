"""Choosing the deck to bring to a match."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.engine import Json
from games.models import Deck
from games.tables import Table


class DeckChoiceForm(forms.Form):
    """For a game without decks it has no field, and is always valid."""

    template_name = "games/decks/_choice.html"

    deck = forms.ChoiceField(
        error_messages={
            "required": _("Choose a deck."),
            "invalid_choice": _("That deck is no longer among yours. Choose another."),
        }
    )

    def __init__(self, table: Table, user: User, data: QueryDict | None, preferred: str = "") -> None:
        super().__init__(data)
        self.decks = Deck.open_to(user, table)
        if not self.decks:
            del self.fields["deck"]
            return
        field = self.fields["deck"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(key, deck.name) for key, deck in self.decks.items()]
        playable = [key for key, deck in self.decks.items() if not deck.outline.lacks]
        field.initial = preferred if preferred in playable else playable[0]

    def clean_deck(self) -> Json:
        deck = self.decks[self.cleaned_data["deck"]]
        if lacks := deck.outline.lacks:
            raise ValidationError(" ".join([gettext("“%(name)s” cannot be played yet.") % {"name": deck.name}, *lacks]))
        return dict(deck.contents)

    def get_context(self) -> dict[str, Any]:
        outlined = [(deck, deck.outline) for deck in self.decks.values()]
        return super().get_context() | {"decks": sorted(outlined, key=lambda each: bool(each[1].lacks))}
