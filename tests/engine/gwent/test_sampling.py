from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from games.engine import start
from games.engine.gwent.cards import CARDS, STARTER_DECKS
from games.engine.gwent.decks import cards_for, shortcomings
from tests.engine.gwent.random_play import any_move, check_totals, random_options, with_other_secrets
from tests.engine.gwent.script import LEADER, MONSTERS, NORTH, PASS, VIDEO_GAME, play, redraw, run, seen, starter_deck
from tests.engine.gwent.test_secrets import knowledge

SEEDS = list("abcdefghijklmnopqrst")


def everything(game):
    hidden = [(player.deck, player.peeked) for player in game.seats], game.dealer, game.options, game.last_played
    return knowledge(game, 0), knowledge(game, 1), hidden


def with_other_deck_list(game, seat):
    decks = list(game.options.decks)
    decks[1 - seat] = replace(decks[1 - seat], cards=())
    game.options = replace(game.options, decks=tuple(decks))
    return game


def check_samples_of_a_game(options, chance, share):
    game = start("gwent", options=options, seed=str(chance.random()))
    while True:
        for seat in (seat for seat in (0, 1) if chance.random() < share):
            before, seed = everything(game.copy()), str(chance.random())
            sample = game.sample(seat, seed)
            assert everything(game) == before
            assert knowledge(sample, seat) == knowledge(game, seat)
            twin = with_other_deck_list(with_other_secrets(game, seat, chance), seat)
            assert everything(twin.sample(seat, seed)) == everything(sample)
            assert not any(map(shortcomings, sample.options.decks))
            while waiting := sample.waiting_for():
                sample.play(waiting[0], any_move(sample, waiting[0], chance))
            check_totals(sample)
        if not game.waiting_for():
            return
        seat = chance.choice(game.waiting_for())
        game = game.after(seat, [any_move(game, seat, chance)])


@pytest.mark.parametrize("number", range(40))
def test_a_sample_looks_the_same_owes_nothing_to_the_secrets_and_plays_to_the_end(number):
    check_samples_of_a_game(random_options(number), Random(number), share=0.06)


@pytest.mark.parametrize("edition", ["tabletop", VIDEO_GAME])
def test_a_deck_of_every_unit_leaves_no_room_to_guess_wrong(edition):
    units = [card.id for card in cards_for("monsters") if card.kind == "unit" for _ in range(card.copies)]
    deck = starter_deck(MONSTERS) | {"cards": units + ["decoy", "scorch"] * 3 + ["biting-frost", "clear-weather"] * 2}
    check_samples_of_a_game({"decks": [deck, deck], "edition": edition}, Random(edition), share=0.15)


def opened(theirs, top, mine=NORTH, **options):
    """Seat 1 starts, with a starter deck that has these cards on top."""
    decks = [starter_deck(mine), starter_deck(theirs)]
    rest = Counter(decks[1]["cards"]) - Counter(top.split())
    orders = [decks[0]["cards"], top.split() + sorted(rest.elements(), reverse=True)]
    game = start("gwent", options={"decks": decks, **options}, deal={"decks": orders, "first": 1})
    return run(game, redraw(), redraw())


def guesses(game, key):
    return [seen(game.sample(0, seed), key, seat=1) for seed in SEEDS]


def test_each_seed_deals_its_own_hand_deck_list_and_draws():
    samples = [opened(NORTH, "").sample(0, seed) for seed in SEEDS]
    assert len({tuple(seen(sample, "hand", 1)) for sample in samples}) == len(SEEDS)
    assert len({tuple(sample.seats[0].deck) for sample in samples}) == len(SEEDS)
    assert len({sample.dealer.seed for sample in samples}) == len(SEEDS)
    assert all(sample.dealer.deal is None for sample in samples)
    lists = Counter(sample.options.decks[1].cards for sample in samples)
    assert len(lists) > 1
    assert lists.most_common(1)[0][0] == tuple(sorted(STARTER_DECKS["northern-realms"].cards))


def test_a_unit_taken_back_by_a_decoy_stays_in_the_hand():
    game = run(opened(NORTH, "ves decoy"), play("ves"), PASS, play("decoy", "melee", "ves"))
    assert all(hand.count("ves") == 1 for hand in guesses(game, "hand"))


def test_what_the_leader_saw_stays_in_the_hand():
    game = run(opened(NORTH, "ves", mine="emhyr-emperor"), play("ves"), LEADER)
    assert len(seen(game, "peek")) == 3
    assert all(Counter(seen(game, "peek")) <= Counter(hand) for hand in guesses(game, "hand"))


def test_on_the_tabletop_a_unit_that_did_not_muster_may_be_in_the_hand_but_not_in_the_deck():
    game = run(opened(MONSTERS, "crone-brewess crone-weavess"), play("crone-brewess"))
    assert any("crone-weavess" in hand for hand in guesses(game, "hand"))
    assert not any("crone-weavess" in deck for deck in guesses(game, "deck"))


def test_in_the_video_game_a_unit_that_did_not_muster_is_nowhere():
    decks = [starter_deck(NORTH), starter_deck(MONSTERS)]
    decks[1]["cards"] = ["ghoul", *decks[1]["cards"]]
    deal = {"decks": [deck["cards"] for deck in decks], "first": 1}
    game = start("gwent", options={"decks": decks, "edition": VIDEO_GAME}, deal=deal)
    run(game, redraw(), redraw(), play("ghoul"))
    assert not any("ghoul" in cards for cards in guesses(game, "hand") + guesses(game, "deck"))


def test_a_seat_that_had_to_pass_holds_only_decoys_and_has_nothing_to_fetch():
    heroes = "john-natalis philippa-eilhart vernon-roche esterad-thyssen geralt-of-rivia triss-merigold"
    hand = [*heroes.split(), "scorch", "biting-frost", "clear-weather", "decoy"]
    units = [card for card in starter_deck(NORTH)["cards"] if CARDS[card].is_plain_unit]
    decks = [starter_deck(NORTH), starter_deck("foltest-king-of-temeria") | {"cards": hand + units}]
    game = start("gwent", options={"decks": decks}, deal={"decks": [deck["cards"] for deck in decks], "first": 0})
    run(game, redraw(), redraw(), PASS, *map(play, hand[:-1]))
    assert all("decoy" in hand for hand in guesses(game, "hand"))
    assert not any("impenetrable-fog" in deck for deck in guesses(game, "deck"))


def test_the_opponents_private_events_are_left_out():
    sample = opened(NORTH, "").sample(0, "a")
    assert sample.events(1) == sample.events(None)


@pytest.mark.parametrize(("seat", "seed"), [(2, ""), (None, ""), (True, ""), (0, 7)])
def test_a_sample_needs_a_seat_and_a_text(seat, seed):
    with pytest.raises(ValueError, match=r"no such seat|must be text"):
        start("gwent").sample(seat, seed)
