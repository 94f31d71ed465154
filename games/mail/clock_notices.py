"""What mails say about clocks."""

from datetime import datetime

from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from games.models import Seat


def deadline_sentence(seat: Seat) -> str:
    """In the active time zone. Empty if the seat has no clock running."""
    if seat.paused_deadline:
        return _("Your clock is paused while you are on vacation.")
    if not seat.deadline:
        return ""
    facts = {"moment": _moment(seat.deadline), "left": timeuntil(seat.deadline)}
    if seat.is_overdue:
        return _("Your time ran out on %(moment)s.") % facts
    return _("Move by %(moment)s: you have %(left)s left.") % facts


def _moment(instant: datetime) -> str:
    # Translators: a date format, as in "Monday 3 May, 14:30".
    when = format_date(timezone.localtime(instant), _("l j F, H:i"))
    return f"{when} ({timezone.get_current_timezone_name().replace('_', ' ')})"
