"""What players are told about each level of bot."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from games.bots import Level

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class BotLevel:
    name: "StrOrPromise"
    seat: "StrOrPromise"  # where it stands beside "A person"
    explanation: "StrOrPromise"


BOT_LEVELS = {
    Level.EASY.value: BotLevel(_("Easy"), _("Easy bot"), _("It forgives mistakes, and makes its own.")),
    Level.NORMAL.value: BotLevel(_("Normal"), _("Normal bot"), _("It makes the move that looks best.")),
    Level.HARD.value: BotLevel(_("Hard"), _("Hard bot"), _("It thinks ahead.")),
}
