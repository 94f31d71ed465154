"""What a player may be called."""

import re
from collections.abc import Callable

from django.core.validators import MinLengthValidator, RegexValidator
from django.utils.translation import gettext_lazy as _

MIN_LENGTH = 3
MAX_LENGTH = 30

# ASCII alone, so that every database folds letter case the same way. Without "@" a name is never an address,
# and without "." a mail program never turns one into a link.
PATTERN = r"\A[A-Za-z0-9][A-Za-z0-9_-]*\Z"

_plain_characters = RegexValidator(
    PATTERN,
    _("Use only the letters A to Z, digits, hyphens and underscores, and begin with a letter or a digit."),
)
validators: list[Callable[[str], None]] = [_plain_characters, MinLengthValidator(MIN_LENGTH)]


def is_possible(name: str) -> bool:
    return MIN_LENGTH <= len(name) <= MAX_LENGTH and re.match(PATTERN, name) is not None
