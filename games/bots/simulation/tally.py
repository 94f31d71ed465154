from collections import Counter
from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean
from typing import Final

from games.bots.simulation.contest import Outcome

Z_95: Final = NormalDist().inv_cdf(0.975)


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% confidence interval of a win rate. Unlike the normal one, it is sound near 0% and 100%."""
    centre = wins + Z_95**2 / 2
    margin = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    return max(0, (centre - margin) / (games + Z_95**2)), min(1, (centre + margin) / (games + Z_95**2))


class Tally:
    """The outcomes of a contest so far."""

    def __init__(self, players: Sequence[str]) -> None:
        self.players = players
        self.outcomes: list[Outcome] = []

    def table(self) -> list[str]:
        games, wins = len(self.outcomes), Counter(outcome.winner for outcome in self.outcomes)
        lines = [f"{'player':8}{'wins':>6}{'rate':>8}{'95% interval':>18}{'CPU a turn':>13}{'longest':>12}"]
        for number, player in enumerate(self.players):
            interval = "{:.1%} to {:.1%}".format(*wilson_interval(wins[number], games))
            times = [1000 * time for outcome in self.outcomes for time in outcome.turn_times[number]] or [0]
            lines.append(
                f"{player:8}{wins[number]:6}{wins[number] / games:8.1%}{interval:>18}"
                f"{fmean(times):10.1f} ms{max(times):9.1f} ms"
            )
        return [*lines, f"Games: {games}. Draws, which count as no win: {wins[None]}."]
