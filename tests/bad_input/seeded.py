"""Hypothesis with a fixed seed and no memory, and the characters that parsers stumble over."""

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from tests.bad_input.values import IS_WIDE

AWKWARD = "\0\t\x1c\x85\xa0\u200b\u2028\u202e\u0301\ufeff²٣½ßİﷺ’°—🐉\"'%{}\\<>|,;:.-()[]#*=?"


def seeded(examples):
    most = examples * (20 if IS_WIDE else 1)
    return settings(
        max_examples=most, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
    )


def scraps(words, most=8):
    """Text made of these words, huge numbers and awkward characters."""
    piece = st.sampled_from(words) | st.sampled_from([" ", " ", "0", "3", "-1", "9" * 30]) | st.sampled_from(AWKWARD)
    return st.lists(piece, max_size=most).map("".join)
