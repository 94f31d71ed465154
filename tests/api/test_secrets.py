"""Two matches that differ only in what a viewer may not know give that viewer the same answer on every route."""

from functools import partial

import pytest
import time_machine
from django.db import transaction
from django.utils import timezone

from games import engine, matches
from games.api.root import description
from games.models import Match
from tests.support.api import Program
from tests.support.matches import choose_turn, play_turns, player, seat_at, started_match
from tests.tables.gwent.scenes import choose, play
from tests.views import test_gwent_secrets as gwent

pytestmark = pytest.mark.django_db

match, watch = gwent.match, gwent.watch
TILES = [f"base-{letter}" for letter in "UVDMRPWS"]
WITH_BODY = ("preview", "moves")


def answers(program, match, drafts=(), refused=()):
    """From each route of the description that does not need a body, and for these drafts and refused submissions."""

    def send(method, address, body=""):
        with transaction.atomic():
            response = getattr(program, method)(address, body)
            transaction.set_rollback(True)
        return address, response.status_code, response.text, response.get("ETag")

    for path, operations in description()["paths"].items():
        if not path.endswith(WITH_BODY) or "get" in operations:
            yield send("get" if "get" in operations else "post", path.removeprefix("/api/").format(match_id=match.pk))
    question = program.read(f"matches/{match.pk}")["question"] or 0
    for route, tries in zip(WITH_BODY, ([*drafts, *refused], refused), strict=True):
        for moves in tries:
            yield send("post", f"matches/{match.pk}/{route}", {"question": question, "moves": moves})


@pytest.mark.parametrize("position", [0, 1])
def test_a_gwent_player_learns_no_card_of_the_others_and_no_order(match, watch, position):
    program = Program(seat_at(match, position).user)
    theirs = gwent.HIDDEN_FROM_ALL.deck(1 - position)["cards"][7]  # in the opponent's hand in one match only

    def look():
        if not (legal := matches.rebuild(Match.objects.get()).legal_moves(position)):
            return [program.get(f"matches/{match.pk}/{route}").text for route in ("view", "events")]
        return answers(
            program, match, [[legal[0]], [legal[-2]]] if legal[1:] else [], [[play(theirs)], [choose(theirs)]]
        )

    usual = watch(gwent.Secrets(), look)
    assert usual == watch(gwent.HIDDEN_FROM[position], look)
    assert gwent.KNOWN[position][-1] in str(usual[:6])  # from their own hand


def test_a_gwent_spectator_learns_no_card_in_a_hand(match, watch):
    program = Program(player("carla"))

    def look():
        return [program.read_all(f"matches/{match.pk}/{route}") for route in ("events", "log")] + [
            program.read(f"matches/{match.pk}/view")
        ]

    assert watch(gwent.Secrets(), look) == watch(gwent.HIDDEN_FROM_ALL, look)


@time_machine.travel(timezone.now(), tick=False)
def test_nobody_learns_the_order_of_the_tiles_or_the_seed(monkeypatch):
    match, start = started_match(is_public=True), engine.start
    programs = [Program(seat_at(match, 0).user), Program(player("carla"))]

    def seen(seed, tiles):
        monkeypatch.setattr(engine, "start", partial(start, deal={"tiles": list(tiles)}))
        with transaction.atomic():
            Match.objects.update(seed=seed)
            match.refresh_from_db()
            turn = choose_turn(play_turns(match, 2), seat_at(match, 0))
            drafts, refused = [turn[:1], turn], [[*turn, turn[0]], [*turn, engine.PASS]]
            found = [*answers(programs[0], match, drafts, refused), *answers(programs[1], match)]
            transaction.set_rollback(True)
        return found

    usual = seen("one", TILES)
    assert {status for _address, status, *_ in usual} == {200, 403, 409, 422}
    assert usual == seen("two", TILES[:3] + TILES[:2:-1])
    assert usual != seen("one", TILES[:2] + TILES[:1:-1])
