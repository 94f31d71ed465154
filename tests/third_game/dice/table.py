"""What pages and mails show. A game of the site has this in games/tables/NAME/, and puts its words through gettext."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.db.models import Q

from games.engine import Json, Move
from games.tables import Letter, LogLine, Look, Scene, Section, Table, Unclear
from games.tables.lettering import WIDTH, document, writing
from games.tables.rulebook import Rule, RulesPage
from games.tables.spelling import offer, typed_words
from games.tables.table import Variant
from tests.third_game.dice.game import GOALS, USUAL_GOAL, DiceReason

MOVES = {"throw": "Throw the die", "bank": "Bank the pot"}
SENTENCES = {
    "threw": "%(name)s threw a %(pips)d.",
    "banked": "%(name)s banked %(points)d.",
    "resigned": "%(name)s resigned.",
}


class OptionsForm(forms.Form):
    goal = forms.IntegerField(label="Points to win", initial=USUAL_GOAL, min_value=GOALS[0], max_value=GOALS[-1])
    mercy = forms.BooleanField(label="A one costs only half the pot", required=False)


class DiceTable(Table):
    game = "dice"
    title = "Dice"
    blurb = "Throw as often as you dare, and bank the pot before a one empties it."
    options_form = OptionsForm
    variants = {"mercy": Variant("With mercy", Q(options__mercy=True))}
    refusals = {DiceReason.EMPTY_POT: "Throw first: the pot is empty."}
    rulebook = [RulesPage("basics", "How to play", "One die, one pot, and your nerve.")]

    def describe_options(self, options: Json, /) -> list[str]:
        return [f"First to {options.get('goal', USUAL_GOAL)}", *(["With mercy"] if options.get("mercy") else [])]

    def context(self, scene: Scene) -> dict[str, Any]:
        return {
            "pot": scene.view["pot"],
            "pot_marks": scene.marks("pot"),
            "scores": [
                (scene.names[seat], score, scene.marks(f"score-{seat}"))
                for seat, score in enumerate(scene.view["scores"])
            ],
            "choices": [
                (MOVES[move["do"]], scene.link([move]), [move] == scene.draft) for move in scene.stages[0].moves
            ],
        }

    def log(self, events: Sequence[Json], names: Sequence[str]) -> list[LogLine]:
        return [_line(event, names) for event in events if event["type"] in SENTENCES]

    def ask(self, scene: Scene) -> str:
        return f"The pot holds {scene.view['pot']}. Throw, or bank it." if scene.view["pot"] else "Throw the die."

    def rule_for(self, scene: Scene) -> Rule:
        return Rule(self.game, "turn")

    def thumbnail(self, view: Json) -> str:
        return _picture(view["pot"])

    def artwork(self, name: str) -> str | None:
        return _picture(6) if name == "cover" else None

    def letter(self, scene: Scene) -> Letter:
        pot = f"The pot holds {scene.view['pot']}."
        offers = [offer(move["do"], MOVES[move["do"]]) for move in scene.stages[0].moves]
        choices = [Section("Your choices", offers)] if offers else []
        return Letter(self.thumbnail(scene.view), pot, [Section("The table", [pot])], choices)

    def reads_like_move(self, line: str) -> bool:
        return " ".join(typed_words(line)) in MOVES

    def _read_move(self, line: str, look: Look) -> list[Move]:
        if not self.reads_like_move(line):
            raise Unclear("Answer with “throw” or “bank”.")
        return [{"do": typed_words(line)[0]}]


def _line(event: Json, names: Sequence[str]) -> LogLine:
    seat = event["seat"]
    text = SENTENCES[event["type"]] % (event | {"name": names[seat]})
    return LogLine(event["move"], seat, text, places=("pot" if event["type"] == "threw" else f"score-{seat}",))


def _picture(number: int) -> str:
    return document(WIDTH / 2, "#f4ecd8", [writing(number, WIDTH / 2, WIDTH / 4, 200, "#222")])
