"""Chance from a seed. Stored matches depend on every bit of this, so it must never change."""

import hashlib
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def roll(seed: str, occasion: str, below: int) -> int:
    """A number in `range(below)`. The same seed and occasion always give the same one."""
    digest = hashlib.sha256(f"{occasion}\n{seed}".encode(errors="surrogatepass")).digest()
    return int.from_bytes(digest, "big") % below


def shuffled(seed: str, occasion: str, items: Iterable[T]) -> list[T]:
    """Fisher-Yates on our own rolls: `random.shuffle` may differ between Python versions."""
    result = list(items)
    for last in range(len(result) - 1, 0, -1):
        other = roll(seed, f"{occasion}:{last}", last + 1)
        result[last], result[other] = result[other], result[last]
    return result
