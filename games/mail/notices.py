"""Puts a notice about a match into words, from what its recipient may know at the moment of sending."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.models import User
from accounts.unsubscribe import unsubscribe_url
from games import matches
from games.mail.summary import news_for, outcome_for, score_lines
from games.models import Mail, Match

UNSUBSCRIBE = {
    Mail.Kind.INVITATION: gettext_lazy("Stop mail about invitations"),
    Mail.Kind.TURN: gettext_lazy("Stop mail about my turns"),
    Mail.Kind.REMINDER: gettext_lazy("Stop reminders"),
    Mail.Kind.RESULT: gettext_lazy("Stop mail about results"),
}


@dataclass(frozen=True)
class Notice:
    subject: str
    template: str
    context: dict[str, Any]


def write_notice(mail: Mail) -> EmailMultiAlternatives:
    kind, match, user = Mail.Kind(mail.kind), mail.match, mail.recipient
    assert match
    assert user
    notice = WRITERS[kind](match, user)
    way_out = unsubscribe_url(user, kind)
    context = notice.context | {
        "match": match,
        "name": user.get_username(),
        "play_url": settings.SITE_URL + reverse("play", args=[match.pk]),
        "settings_url": settings.SITE_URL + reverse("settings"),
        "unsubscribe_url": way_out,
        "unsubscribe_label": UNSUBSCRIBE[kind],
    }
    text, html = (render_to_string(f"games/mail/{notice.template}.{part}", context) for part in ("txt", "html"))
    return EmailMultiAlternatives(
        subject=" ".join(notice.subject.split()),
        body=text.strip() + "\n",
        to=[user.email],
        alternatives=[(html, "text/html")],
        headers={"List-Unsubscribe": f"<{way_out}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"},
    )


def _invitation(match: Match, user: User) -> Notice:
    subject = _("%(host)s invites you to play %(game)s") % {"host": match.host, "game": match.table.title}
    seated = [seat.name for seat in match.seats.select_related("user")]
    return Notice(subject, "invitation", {"heading": subject, "seated": ", ".join(seated)})


def _turn(match: Match, user: User) -> Notice:
    subject = _("Your turn in %(match)s") % {"match": match}
    return Notice(subject, "turn", _question(match, user) | {"heading": _("It is your turn")})


def _reminder(match: Match, user: User) -> Notice:
    context = _question(match, user)
    now, seat = timezone.now(), context["seat"]
    days = max(1, (now - (seat.waiting_since or now)).days)
    delay = ngettext("The table has been waiting for %d day.", "The table has been waiting for %d days.", days) % days
    subject = _("Reminder: %(match)s is waiting for you") % {"match": match}
    extra = {"heading": _("It is still your turn"), "delay": delay, "is_last_reminder": seat.remind_at is None}
    return Notice(subject, "turn", context | extra)


def _question(match: Match, user: User) -> dict[str, Any]:
    seat = match.seats.get(user=user)
    scene = matches.scene_of(match, seat)
    return {
        "seat": seat,
        "ask": match.table.ask(scene),
        "news": news_for(seat, scene),
        "scores": score_lines(match, user),
    }


def _result(match: Match, user: User) -> Notice:
    outcome = outcome_for(match, user)
    subject = _("%(match)s: %(outcome)s") % {"match": match, "outcome": outcome.heading}
    scores = score_lines(match, user) if match.has_started else []
    context = {"heading": outcome.heading, "detail": outcome.detail, "scores": scores}
    return Notice(subject, "result", context)


WRITERS: dict[Mail.Kind, Callable[[Match, User], Notice]] = {
    Mail.Kind.INVITATION: _invitation,
    Mail.Kind.TURN: _turn,
    Mail.Kind.REMINDER: _reminder,
    Mail.Kind.RESULT: _result,
}
