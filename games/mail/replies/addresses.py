"""Reply addresses. The token in one is signed, not stored: it names a seat, its holder and one question."""

import re
from base64 import b32encode
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import int_to_base36

from games.models import Seat

TIME_TO_CONFIRM = timedelta(hours=24)

_SIGNATURE_LENGTH = 20  # 100 bits
_TOKEN = re.compile(r"\+([0-9a-z]{1,12})-([0-9a-z]{1,6})(?:-([0-9a-z]{1,6}))?-([a-z2-7]{20})@", re.ASCII)
_MOST_TOKENS = 10


@dataclass(frozen=True)
class Token:
    seat_id: int
    question: int
    minute: int | None  # only in the address that confirms a resignation: when we asked
    signature: str

    def is_for(self, seat: Seat) -> bool:
        return constant_time_compare(self.signature, _signature(seat, self.question, self.minute))

    def confirms_resignation(self, seat: Seat) -> bool:
        """The question lapses after a while, and as soon as the player is asked something new."""
        if self.minute is None or self.question != seat.question:
            return False
        return timedelta(minutes=_this_minute() - self.minute) <= TIME_TO_CONFIRM


def reply_address(seat: Seat) -> str | None:
    """Where to answer the seat's latest question. None if the site takes no replies."""
    return _address(seat, None)


def resignation_address(seat: Seat) -> str | None:
    """Where to confirm a resignation. Only the mail that asks for the confirmation may carry it."""
    return _address(seat, _this_minute())


def find_token(recipients: Iterable[str]) -> tuple[Token, Seat] | None:
    """The first valid token in these headers, with its seat."""
    for seat_id, question, minute, signature in _TOKEN.findall(" ".join(recipients).lower())[:_MOST_TOKENS]:
        token = Token(int(seat_id, 36), int(question, 36), int(minute, 36) if minute else None, signature)
        seat = Seat.objects.filter(pk=token.seat_id).first()
        if seat and token.is_for(seat):
            return token, seat
    return None


def _address(seat: Seat, minute: int | None) -> str | None:
    if not settings.REPLY_ADDRESS:
        return None
    name, domain = settings.REPLY_ADDRESS.split("@")
    numbers = [int_to_base36(number) for number in (seat.pk, seat.question, minute) if number is not None]
    return f"{name}+{'-'.join(numbers)}-{_signature(seat, seat.question, minute)}@{domain}"


def _signature(seat: Seat, question: int, minute: int | None) -> str:
    facts = f"{seat.match_id} {seat.pk} {seat.user_id} {question} {minute}"
    digest = salted_hmac("turnpost.reply-address", facts, algorithm="sha256").digest()
    return b32encode(digest).decode().lower()[:_SIGNATURE_LENGTH]


def _this_minute() -> int:
    return int(timezone.now().timestamp()) // 60
