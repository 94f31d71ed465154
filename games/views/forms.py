import json
import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.engine import Move
from games.models.pace import PACES, USUAL_PACE
from games.tables import Table
from games.tables.choices import explained

MOST_MOVES = 40
LONGEST_SUBMISSION = 4000


class SubmissionForm(forms.Form):
    """Moves that answer a question."""

    question = forms.IntegerField(min_value=0, max_value=2**31 - 1)
    moves = forms.CharField(max_length=LONGEST_SUBMISSION)

    def clean_moves(self) -> list[Move]:
        try:
            moves = json.loads(self.cleaned_data["moves"])
        except (ValueError, RecursionError):
            moves = None
        if not isinstance(moves, list) or len(moves) > MOST_MOVES:
            raise ValidationError(gettext("That is not a list of moves."))
        return moves


class DraftForm(SubmissionForm):
    pick = forms.CharField(max_length=100, required=False)

    def clean_moves(self) -> list[Move]:
        moves = super().clean_moves()
        if {"do": "resign"} in moves:  # it has a door of its own, which asks first
            raise ValidationError(gettext("That is not a list of moves."))
        return moves


class PlayersField(forms.CharField):
    """Names as people type them: parted by commas, semicolons or spaces, in any letter case."""

    def __init__(self, **kwargs: Any) -> None:
        attrs = {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}
        super().__init__(max_length=200, widget=forms.TextInput(attrs), **kwargs)

    def clean(self, value: Any) -> list[User]:
        found = {name: User.objects.named(name) for name in re.findall(r"[^\s,;]+", super().clean(value))}
        if unknown := [name for name, user in found.items() if user is None]:
            raise ValidationError([gettext("Nobody here is called “%(name)s”.") % {"name": name} for name in unknown])
        if self.required and not found:
            raise ValidationError(self.error_messages["required"], code="required")
        return list(dict.fromkeys(filter(None, found.values())))


class NewMatchForm(forms.Form):
    players = forms.TypedChoiceField(
        label=_("Players"), help_text=_("You included."), coerce=int, widget=forms.RadioSelect
    )
    invitees = PlayersField(
        label=_("Invite by name"),
        required=False,
        help_text=_("Put commas between names. Or leave this empty: you will get a link to send to anyone."),
    )
    in_lobby = forms.BooleanField(
        label=_("Offer the free seats in the lobby"), required=False, help_text=_("Any player may then sit down.")
    )
    is_public = forms.BooleanField(
        label=_("Let anyone watch"), required=False, help_text=_("Otherwise only its players can open the match.")
    )

    def __init__(self, table: Table, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        players = self.fields["players"]
        assert isinstance(players, forms.TypedChoiceField)
        players.choices = [(count, str(count)) for count in table.player_counts]
        players.initial = table.player_counts[0]
        if len(table.player_counts) == 1:
            players.widget = forms.HiddenInput()


class PaceForm(forms.Form):
    pace = forms.ChoiceField(
        label=_("Time to move"),
        help_text=_("Your clock runs only on your turn, and never runs out in your night."),
        choices=explained({key: (pace.name, pace.explanation) for key, pace in PACES.items()}),
        initial=USUAL_PACE,
        required=False,
        widget=forms.RadioSelect,
    )
    skips_weekends = forms.BooleanField(
        label=_("Weekends off"), required=False, help_text=_("Clocks stand still on each player’s Saturday and Sunday.")
    )

    def clean_pace(self) -> str:
        return self.cleaned_data["pace"] or USUAL_PACE


class InviteForm(forms.Form):
    invitees = PlayersField(label=_("Invite by name"))
