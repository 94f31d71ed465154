"""What a player may be called."""

from django.core.validators import MinLengthValidator, RegexValidator
from django.utils.translation import gettext_lazy as _

MIN_LENGTH = 3
MAX_LENGTH = 30

# ASCII alone, so that every database folds letter case the same way. Without "@" a name is never an address,
# and without "." a mail program never turns one into a link.
plain_characters = RegexValidator(
    r"\A[A-Za-z0-9][A-Za-z0-9_-]*\Z",
    _("Use only the letters A to Z, digits, hyphens and underscores, and begin with a letter or a digit."),
)
validators = [plain_characters, MinLengthValidator(MIN_LENGTH)]
