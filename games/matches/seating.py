"""From an idea to a full table: opening a match, inviting, joining, and the start."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games import engine
from games.matches.decks import deck_for_seat
from games.matches.ending import close
from games.matches.errors import Refused
from games.matches.locking import changing
from games.matches.notices import owe_mail
from games.matches.progress import record_progress
from games.matches.replay import rebuild
from games.models import Mail, Match
from games.models.pace import NO_CLOCK, PACES
from games.tables import table_for


@transaction.atomic
def open_match(
    host: User,
    game: str,
    players: int = 2,
    options: engine.Json | None = None,
    *,
    deck: engine.Json | None = None,
    invitees: Iterable[User] = (),
    pace: str = NO_CLOCK,
    skips_weekends: bool = False,
    is_public: bool = False,
    in_lobby: bool = False,
) -> Match:
    """A match with its host seated. A setup that could never start raises `InvalidSetup` now."""
    revision = engine.start(game, players, options).revision
    table = table_for(game)
    deck = deck_for_seat(table, deck, arrival=0)
    if table.decks and table.decks.option in (options or {}):
        raise engine.InvalidSetup("malformed", "Decks come with the players, not with the options of a match.")
    if pace not in PACES:
        raise engine.InvalidSetup("malformed", "There is no such pace.")
    match = Match.objects.create(
        host=host,
        game=game,
        players=players,
        options=options or {},
        revision=revision,
        pace=pace,
        skips_weekends=skips_weekends and PACES[pace].has_clock,
        is_public=is_public,
        in_lobby=in_lobby,
    )
    match.seats.create(user=host, position=0, deck=deck)
    for user in invitees:
        invite(match, user)
    return match


def invite(match: Match, user: User) -> None:
    name = {"name": user.get_username()}
    with _while_open(match) as match:
        if match.seats.filter(user=user).exists():
            raise Refused(_("%(name)s is already at this table.") % name)
        if match.invitations.filter(user=user).exists():
            raise Refused(_("%(name)s has already been invited.") % name)
        if not match.free_places:
            raise Refused(_("There is no free seat for %(name)s.") % name)
        match.invitations.create(user=user)
        owe_mail(Mail.Kind.INVITATION, match, user.pk)


def withdraw(match: Match, user: User) -> None:
    with _while_open(match) as match:
        match.invitations.filter(user=user, is_declined=False).delete()


def decline(match: Match, user: User) -> None:
    with _while_open(match) as match:
        match.invitations.filter(user=user).update(is_declined=True)


def join(match: Match, user: User, deck: engine.Json | None = None) -> None:
    """Take the place held by one's invitation, or a free one. The last to sit down starts the match."""
    with changing(match.pk) as match:
        seats = list(match.seats.all())
        if any(seat.user_id == user.pk for seat in seats):
            return
        _check_is_open(match)
        match.invitations.filter(user=user).delete()
        if not match.free_places:
            raise Refused(_("Every seat is taken, or held for someone who was invited."))
        deck = deck_for_seat(match.table, deck, arrival=len(seats))
        match.seats.create(user=user, position=seats[-1].position + 1, deck=deck)
        if len(seats) + 1 == match.players:
            _start(match)


def leave(match: Match, user: User) -> None:
    with _while_open(match) as match:
        if match.host_id == user.pk:
            raise Refused(_("The host cannot leave a match, only cancel it."))
        match.seats.filter(user=user).delete()


def cancel(match: Match) -> None:
    with _while_open(match) as match:
        close(match, Match.Status.CANCELLED, unannounced_to=match.host_id)


@contextmanager
def _while_open(match: Match) -> Iterator[Match]:
    with changing(match.pk) as match:
        _check_is_open(match)
        yield match


def _check_is_open(match: Match) -> None:
    if match.has_started:
        raise Refused(_("This match has already started."))
    if not match.is_open:
        raise Refused(_("This match has been called off."))


def _start(match: Match) -> None:
    seats = list(match.seats.all())
    secrets.SystemRandom().shuffle(seats)
    for position, seat in enumerate(seats):
        seat.position = position
        seat.bank = match.timing.bank.start if match.timing.bank else None
        seat.save(update_fields=["position", "bank"])
    match.invitations.all().delete()
    match.status = Match.Status.RUNNING
    match.started_at = match.given_back_until = match.changed_at
    record_progress(match, rebuild(match))
