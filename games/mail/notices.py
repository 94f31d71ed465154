"""The words of the mails that every match sends."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.mail.intervention_notices import closing_reason
from games.mail.summary import outcome_for, score_lines
from games.mail.wording import Notice, Occasion


def invitation(occasion: Occasion) -> Notice:
    match = occasion.match
    return Notice(
        _("%(host)s invites you to play %(game)s") % {"host": match.host, "game": match.table.title},
        [str(match.table.blurb), _("A seat is held for you until you accept or decline.")],
        template="invitation",
        context={"seated": ", ".join(seat.name for seat in match.seats.select_related("user"))},
    )


def turn(occasion: Occasion) -> Notice:
    return Notice(_("Your turn"), shows_table=True)


def reminder(occasion: Occasion) -> Notice:
    now = timezone.now()
    days = (now - (occasion.seat.waiting_since or now)).days
    delay = ngettext("The table has been waiting for %d day.", "The table has been waiting for %d days.", days) % days
    return Notice(_("Reminder: it is still your turn"), [delay] if days else [], shows_table=True)


def result(occasion: Occasion) -> Notice:
    match, user = occasion.match, occasion.user
    outcome = outcome_for(match, user)
    scores = score_lines(match, user) if match.has_started else []
    return Notice(
        outcome.heading, [outcome.detail, *closing_reason(match)], template="result", context={"scores": scores}
    )
