"""What is printed on a card, in the reader's language."""

from dataclasses import dataclass

from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from games.engine.gwent.cards import CARDS, Card
from games.tables.gwent.explanations import explain

FACTION_NAMES = {
    "northern-realms": _("Northern Realms"),
    "nilfgaard": _("Nilfgaard"),
    "scoiatael": _("Scoia’tael"),
    "monsters": _("Monsters"),
    "neutral": _("Neutral"),
}
FACTION_PERKS = {
    "northern-realms": _("Draws a card after each round it wins."),
    "nilfgaard": _("Wins a tied round, unless both sides are Nilfgaard."),
    "scoiatael": _("Decides who starts the match, unless both sides are Scoia’tael."),
    "monsters": _("Keeps one random unit on the battlefield after each round."),
}
ROW_NAMES = {"melee": _("Melee"), "ranged": _("Ranged"), "siege": _("Siege")}
# Those of units and special cards. A leader's has no name, only an explanation.
ABILITY_NAMES = {
    "agile": _("Agile"),
    "avenger": _("Avenger"),
    "bond": _("Bond"),
    "clear-weather": _("Clear Weather"),
    "decoy": _("Decoy"),
    "horn": _("Horn"),
    "medic": _("Medic"),
    "morale": _("Morale"),
    "muster": _("Muster"),
    "row-scorch": _("Row Scorch"),
    "scorch": _("Scorch"),
    "spy": _("Spy"),
    "weather": _("Weather"),
}
KIND_NAMES = {"unit": _("Unit"), "special": _("Special card"), "leader": _("Leader")}
LONG_WORD = 11  # letters that fit across a card
LONG_NAME = 24


@dataclass(frozen=True)
class CardFace:
    card: Card

    @property
    def id(self) -> str:
        return self.card.id

    @property
    def name(self) -> str:
        return self.card.name_it if (get_language() or "").startswith("it") else self.card.name

    @property
    def faction(self) -> str:
        return self.card.faction

    @property
    def kind(self) -> str:
        return self.card.kind

    @property
    def strength(self) -> int | None:
        return self.card.strength if self.kind == "unit" else None

    @property
    def hero(self) -> bool:
        return self.card.hero

    @property
    def rows(self) -> tuple[str, ...]:
        return self.card.rows

    @property
    def abilities(self) -> tuple[str, ...]:
        return self.card.abilities

    @property
    def explanation(self) -> str:
        return explain(self.card, lambda card_id: face_of(card_id).name)

    @property
    def traits(self) -> str:
        """Such as "Hero · Ranged · Medic"."""
        words = [_("Hero") if self.hero else KIND_NAMES[self.kind]]
        if self.kind == "unit":
            words += [ROW_NAMES[row] for row in self.rows] + [ABILITY_NAMES[ability] for ability in self.abilities]
        return " · ".join(map(str, words))

    @property
    def motif(self) -> str:
        """The emblem that fills the card's picture."""
        if self.kind == "special":
            return self.id if "weather" in self.abilities else self.abilities[0]
        if self.kind == "unit" and self.abilities:
            return self.abilities[-1]
        return self.faction

    @property
    def has_long_name(self) -> bool:
        return len(self.name) > LONG_NAME or max(map(len, self.name.replace("-", " ").split())) > LONG_WORD


def face_of(card_id: str) -> CardFace:
    return CardFace(CARDS[card_id])
