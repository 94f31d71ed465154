"""`{% part %}`: an include that is drawn once for each language and set of arguments, and then remembered.

A table is mostly cards and figures that look as they did before. A part sees nothing but its arguments, which must be
hashable, so what is remembered for one reader can tell another nothing.
"""

import threading
from collections.abc import Hashable

from cachetools import LRUCache, cached
from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

CHARACTERS_KEPT = 3_000_000

register = template.Library()


@register.simple_tag
def part(name: str, /, **arguments: Hashable) -> SafeString:
    draw = _drawn.__wrapped__ if settings.DEBUG else _drawn  # so that an edited template shows
    return draw(name, get_language(), *arguments.items())


@cached(LRUCache(CHARACTERS_KEPT, len), lock=threading.Lock())
def _drawn(name: str, language: str | None, *arguments: tuple[str, Hashable]) -> SafeString:
    return mark_safe(render_to_string(name, dict(arguments)))
