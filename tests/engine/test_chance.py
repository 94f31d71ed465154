"""Stored matches depend on these answers. If one changes, the code is wrong, not the test."""

from collections import Counter

from games.engine.chance import fingerprint, roll, shuffled


def test_a_roll_is_the_sha256_of_occasion_and_seed():
    digest = 0x08D30955EE8EA8708E85DFFE10A1406A54EEF22BA41AF8FEEC6F09422610D306  # printf 'coin\nturnpost' | sha256sum
    assert roll("turnpost", "coin", 1000) == digest % 1000


def test_a_fingerprint_is_the_sha256_of_the_seed_which_no_roll_is():
    digest = "ae5b7daca9c7eda5a728c003de603bea481675934515efa72501a9800321be70"  # printf turnpost | sha256sum
    assert fingerprint("turnpost") == digest
    assert roll("turnpost", "", 2**256) != int(digest, 16)


def test_rolls_never_change():
    assert roll("", "", 2**32) == 3670692971
    assert roll("città ♞", "pile:70", 71) == 1


def test_a_shuffle_never_changes():
    assert shuffled("turnpost", "pile", range(10)) == [8, 0, 5, 4, 2, 7, 9, 6, 1, 3]


def test_every_order_is_about_as_likely():
    orders = Counter(tuple(shuffled(str(seed), "pile", "abc")) for seed in range(6000))
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())
