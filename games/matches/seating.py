"""From an idea to a full table: opening a match, joining or declining, and the start."""

import secrets
from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.limits import Limit
from accounts.models import User
from games import engine
from games.matches.computer.roster import bot_for, deck_for_bot, level_named
from games.matches.decks import deck_for_seat
from games.matches.ending import close
from games.matches.errors import Refused
from games.matches.inviting import Invitee, invite, spend
from games.matches.locking import changing
from games.matches.open_tables import check_is_open, check_may_host, is_kept_from, while_open
from games.matches.outbox import owe_mail
from games.matches.progress import record_progress
from games.matches.replay import rebuild
from games.models import Mail, Match
from games.models.match import new_expiry
from games.models.pace import NO_CLOCK, PACES
from games.ratings.reading import rating_of
from games.tables import table_for

BOTS = Limit("bots", 300, timedelta(days=1), gettext_lazy("You may seat %(most)d bots a day."))


@transaction.atomic
def open_match(
    host: User,
    game: str,
    players: int = 2,
    options: engine.Json | None = None,
    *,
    deck: engine.Json | None = None,
    invitees: Iterable[Invitee] = (),
    bots: Sequence[str] = (),
    pace: str = NO_CLOCK,
    skips_weekends: bool = False,
    is_public: bool = False,
    in_lobby: bool = False,
    is_rated: bool = False,
    lowest_rating: int | None = None,
    highest_rating: int | None = None,
    rematch_of: Match | None = None,
) -> Match:
    """A match with its host seated, and a bot for each level in `bots`. If they fill the table, it starts.

    A setup that could never start raises `InvalidSetup` now.
    """
    revision = engine.start(game, players, options).revision
    table = table_for(game)
    deck = deck_for_seat(table, deck, arrival=0)
    if table.decks and table.decks.option in (options or {}):
        raise engine.InvalidSetup("malformed", "Decks come with the players, not with the options of a match.")
    if pace not in PACES:
        raise engine.InvalidSetup("malformed", "There is no such pace.")
    levels = list(map(level_named, bots))
    if len(bots) >= players:
        raise Refused(_("There is no free seat for a bot."))
    if bots and is_rated:
        raise Refused(_("A match with a bot cannot be rated."))
    check_may_host(host)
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
        is_rated=is_rated,
        lowest_rating=lowest_rating if in_lobby else None,
        highest_rating=highest_rating if in_lobby else None,
        rematch_of=rematch_of,
    )
    match.seats.create(user=host, position=0, deck=deck)
    for invitee in invitees:
        invite(match, invitee)
    for level in levels:
        add_bot(match, level)
    if bots:
        match.refresh_from_db()
    return match


def join(
    match: Match, user: User, deck: engine.Json | None = None, *, token: str = "", from_lobby: bool = False
) -> None:
    """Take the place held by one's invitation, or a free one. The last to sit down starts the match.

    `token` is that of an invitation by address.
    """
    with changing(match.pk) as match:
        if match.seats.filter(user=user).exists():
            return
        check_is_open(match)
        if obstacle := obstacle_for(match, user, token=token, from_lobby=from_lobby):
            raise Refused(obstacle)
        match.invitations.filter(_addressed_to(user, token)).delete()
        _sit(match, user, deck or _deck_of_last_time(match, user))


def add_bot(match: Match, level: str) -> None:
    """Fill a free place. A rated table becomes friendly, unless someone else has come to it as a rated one."""
    chosen = level_named(level)
    with while_open(match) as match:
        if not match.free_places:
            raise Refused(_("There is no free seat for a bot."))
        if not match.admits_bots:
            raise Refused(_("A match with a bot cannot be rated."))
        spend(BOTS, match.host)
        match.is_rated = False
        bot = bot_for(match, chosen)
        _sit(match, bot, deck_for_bot(match.table, _deck_of_last_time(match, bot)))


def remove_bot(match: Match, seat_id: int) -> None:
    with while_open(match) as match:
        match.seats.of_bots().filter(pk=seat_id).delete()


def obstacle_for(match: Match, user: User | None, *, token: str = "", from_lobby: bool = False) -> str:
    """A sentence that says why this player, or a visitor, cannot sit down. Empty if they can."""
    if match.has_started:
        return _("This match has started, so there is no seat left.")
    if not match.is_open or not match.host.is_admitted:
        return _("This match has been called off.")
    pending = match.invitations.filter(is_declined=False)
    is_invited = pending.filter(_addressed_to(user, token)).exists()
    if not is_invited and not match.free_places:
        return _("Every seat is taken, or held for someone who was invited.")
    if user is None:
        return ""
    expected = [] if is_invited else pending.values_list("user_id", flat=True)
    if is_kept_from(user, [*match.seats.values_list("user_id", flat=True), *expected]):
        return _("This table is not open to you.")
    if from_lobby and not is_invited and not match.admits_rating(points := rating_of(user, match.game).points):
        facts = {"points": points, "range": match.rating_range}
        return _("Your rating of %(points)d is outside this table’s range. %(range)s may sit down.") % facts
    return ""


def decline(match: Match, user: User | None, *, token: str = "") -> None:
    with while_open(match) as match:
        if user and match.seats.filter(user=user).exists():
            raise Refused(_("You have already accepted. If you no longer want to play, leave the table."))
        if match.invitations.filter(_addressed_to(user, token), is_declined=False).update(is_declined=True):
            owe_mail(Mail.Kind.DECLINED, match, match.host_id)


def leave(match: Match, user: User) -> None:
    with while_open(match) as match:
        if match.host_id == user.pk:
            raise Refused(_("The host cannot leave a match, only cancel it."))
        match.seats.filter(user=user).delete()


def cancel(match: Match) -> None:
    with while_open(match) as match:
        close(match, Match.Status.CANCELLED, unannounced_to=match.host_id)


def _addressed_to(user: User | None, token: str) -> Q:
    return Q(user__in=[user] if user else []) | Q(token__in=[token] if token else [])


def _deck_of_last_time(match: Match, user: User) -> engine.Json | None:
    seat = match.rematch_of.seats.filter(user=user).first() if match.rematch_of else None
    return seat.deck if seat else None


def _sit(match: Match, user: User, deck: engine.Json | None) -> None:
    for seat in match.seats.of_people().select_related("user"):
        if not seat.user.is_admitted:  # they could never take a turn
            seat.delete()
    seats = list(match.seats.all())
    deck = deck_for_seat(match.table, deck, arrival=len(seats))
    match.seats.create(user=user, position=seats[-1].position + 1, deck=deck)
    match.expires_at = new_expiry()
    if len(seats) + 1 == match.players:
        _start(match)


def _start(match: Match) -> None:
    seats = list(match.seats.select_related("user"))
    secrets.SystemRandom().shuffle(seats)
    for position, seat in enumerate(seats):
        seat.position = position
        seat.bank = match.timing.bank.start if match.timing.bank and not seat.is_bot else None
        seat.save(update_fields=["position", "bank"])
    match.invitations.all().delete()
    match.status = Match.Status.RUNNING
    match.started_at = match.given_back_until = match.changed_at
    record_progress(match, rebuild(match))
