from datetime import timedelta

from accounts.models import User
from games import engine, matches
from tests.support.matches import choose_turn, play_turns, seat_at, seat_to_move, started_match
from tests.support.simulated_time import at


def answer(match, *moves):
    seat = seat_to_move(match)
    matches.submit(seat, seat.question, moves)


def deadlines(match):
    return [seat.deadline for seat in match.seats.all()]


def banks(match):
    return [seat.bank / timedelta(hours=1) for seat in match.seats.all()]


def test_only_the_seat_waited_for_has_a_deadline(time):
    match = started_match(pace="3-days")
    assert deadlines(match) == [at("03-04 12:00"), None]
    time.run_until(at("03-02 09:00"))
    assert deadlines(play_turns(match)) == [None, at("03-05 09:00")]


def test_a_deadline_in_the_night_waits_for_the_morning(time):
    time.run_until(at("03-01 23:30"))
    assert deadlines(started_match(pace="1-day"))[0] == at("03-03 08:00")


def test_weekends_can_be_left_out(time):
    time.run_until(at("03-05 15:00"))
    assert deadlines(started_match(pace="1-day", skips_weekends=True))[0] == at("03-08 15:00")


def test_a_new_zone_or_night_moves_no_deadline_even_after_an_outage(time):
    match = started_match(pace="1-day")
    User.objects.update(time_zone="Asia/Tokyo", night_starts=20, night_ends=8)
    time.down_until(at("03-01 13:00"))
    time.sweep()
    assert deadlines(match)[0] == at("03-02 13:00")  # 22:00 in Tokyo
    assert deadlines(play_turns(match))[1] == at("03-03 08:00", "Asia/Tokyo")


def test_a_bank_loses_the_time_used_and_gains_the_increment_up_to_the_cap(time):
    match = started_match(pace="small-bank")
    time.run_until(at("03-02 18:00"))
    assert banks(play_turns(match)) == [72 - 30 + 12, 72]
    assert deadlines(play_turns(match))[0] == at("03-05 08:00")  # 54 hours end at midnight
    assert banks(play_turns(match, 10)) == [54 + 5 * 12, 120]


def test_half_a_turn_earns_neither_time_nor_an_increment(time):
    match = started_match(pace="small-bank")
    tile, follower = choose_turn(match, seat_to_move(match))
    time.run_until(at("03-02 12:00"))
    answer(match, tile)
    assert (deadlines(match), banks(match)) == ([at("03-04 12:00"), None], [72, 72])
    answer(match, follower)
    assert banks(match) == [72 - 24 + 12, 72]


def test_each_card_after_the_opponent_has_passed_is_a_new_turn(time):
    match = started_match(game="gwent", pace="1-day")
    while matches.rebuild(match).view(None)["step"] != "turn":
        answer(match, matches.rebuild(match).legal_moves(seat_to_move(match).position)[-1])
    answer(match, {"do": "pass"})
    seat, game = seat_to_move(match), matches.rebuild(match)
    card = next(
        move
        for move in game.legal_moves(seat.position)
        if game.preview(seat.position, [move]).view(None)["step"] == "turn"
    )
    time.run_until(at("03-02 11:00"))
    answer(match, card)
    assert seat_at(match, seat.position).deadline == at("03-03 11:00")


def test_the_builders_extra_tile_is_a_new_turn(time, monkeypatch):
    start = engine.start
    monkeypatch.setattr(engine, "start", lambda *setup, **rest: start(*setup, **rest, deal={"tiles": ["base-U"] * 8}))
    match = started_match(2, {"expansions": ["traders-builders"]}, pace="1-day")

    def lay(x, piece=None):
        tile, seat = {"do": "place", "x": x, "y": 0, "rotation": 0}, seat_to_move(match)
        choices = matches.rebuild(match).preview(seat.position, [tile]).legal_moves(seat.position)
        on_road = (move for move in choices if move.get("piece") == piece and "road" in move.get("feature", ""))
        answer(match, tile, next(on_road) if piece else {"do": "pass"})

    for x, piece in [(1, "follower"), (-1, None), (2, "builder"), (-2, None)]:
        lay(x, piece)
    time.run_until(at("03-02 11:00"))
    lay(3)
    assert deadlines(match) == [at("03-03 11:00"), None]
