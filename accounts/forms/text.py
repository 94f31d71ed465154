"""A field for whatever people write in their own words."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

# Control characters, halves of a surrogate pair, and the marks that turn the direction of the text after them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufeff]")


class FreeText(forms.CharField):
    """It has no maxlength, which would make a browser cut a pasted text short without a word."""

    def __init__(self, *, longest: int, rows: int = 4, **options: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows, "dir": "auto"}), **options)
        self.longest = longest

    def to_python(self, value: Any) -> str:
        text = _UNPRINTABLE.sub("", "\n".join(str(value or "").splitlines())).strip()
        if len(text) > self.longest:
            sentence = _("That is too long: it has %(length)d characters, and may have %(most)d.")
            raise ValidationError(sentence % {"length": len(text), "most": self.longest})
        return text
