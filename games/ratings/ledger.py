"""Counting a result, and taking one back.

Both lock the game's ladder, and nothing finer. So results have one order, no update is lost, and two matches of the
same players have no two locks to take in opposite orders.
"""

from collections.abc import Sequence
from itertools import groupby

from django.db import transaction
from django.db.models import F, QuerySet
from openskill.models import BradleyTerryFull

from games.models import Ladder, Match, Rating, RatingChange, Seat
from games.models.prepared import Prepared
from games.models.rating import FIRST_DOUBT, FIRST_RATING
from games.ratings.places import places

# Compares every pair of players. With this beta, 200 points ahead means winning about three matches in four.
MODEL = BradleyTerryFull(mu=FIRST_RATING, sigma=FIRST_DOUBT, beta=125, tau=8)
ROWS_A_WRITE = 200


@transaction.atomic(savepoint=False)
def count(match: Match, seats: Sequence[Seat] = ()) -> None:
    """Rate a finished match, unless it is friendly or has been counted. `seats` spares reading them again."""
    if not match.is_rated or _counted(match.pk):
        return
    _lock(match.game)
    known = {rating.user_id: rating for rating in _ratings_at(match.pk)}
    changes = []
    for user_id, place in places(match, seats).items():
        rating = known.get(user_id) or Rating(user_id=user_id, game=match.game)
        changes.append(
            RatingChange(match=match, rating=rating, place=place, mu_before=rating.mu, sigma_before=rating.sigma)
        )
    _rate(changes)
    for change in changes:
        rating = change.rating
        rating.mu, rating.sigma, rating.matches = change.mu, change.sigma, rating.matches + 1
    Rating.objects.bulk_create(
        [change.rating for change in changes],
        update_conflicts=True,
        unique_fields=["user", "game"],
        update_fields=["mu", "sigma", "matches"],
    )
    RatingChange.objects.bulk_create(changes)


@Prepared
def _counted(match_id: int) -> QuerySet[RatingChange, int]:
    return RatingChange.objects.filter(match=match_id).values_list("pk", flat=True)


@Prepared
def _ratings_at(match_id: int) -> QuerySet[Rating]:
    return Rating.objects.filter(user__seats__match=match_id, user__seats__match__game=F("game"))


@transaction.atomic
def take_back(match: Match) -> None:
    """Leave every rating as if the match had never been played, by counting again each later result that it touched."""
    if not match.rating_changes.exists():
        return
    _lock(match.game)
    undone = list(match.rating_changes.select_related("rating"))
    mended = {change.rating_id: (change.mu_before, change.sigma_before) for change in undone}
    later = RatingChange.objects.filter(rating__game=match.game, pk__gt=undone[-1].pk)
    recounted = []
    for _, of_one_match in groupby(later, key=lambda change: change.match_id):
        changes = list(of_one_match)
        if any(change.rating_id in mended for change in changes):
            for change in changes:
                if change.rating_id in mended:
                    change.mu_before, change.sigma_before = mended[change.rating_id]
            _rate(changes)
            mended |= {change.rating_id: (change.mu, change.sigma) for change in changes}
            recounted += changes
    match.rating_changes.all().delete()
    RatingChange.objects.bulk_update(recounted, ["mu_before", "sigma_before", "mu", "sigma"], ROWS_A_WRITE)
    ratings = [Rating(pk=pk, mu=mu, sigma=sigma) for pk, (mu, sigma) in mended.items()]
    Rating.objects.bulk_update(ratings, ["mu", "sigma"], ROWS_A_WRITE)
    for change in undone:
        change.rating.matches -= 1
        change.rating.save(update_fields=["matches"])


def make_friendly(match: Match) -> None:
    """The match counts for nobody from now on. The caller saves it."""
    take_back(match)
    match.is_rated = False


def _lock(game: str) -> None:
    Ladder.objects.select_for_update().get_or_create(game=game)


def _rate(changes: Sequence[RatingChange]) -> None:
    teams = [[MODEL.rating(change.mu_before, change.sigma_before)] for change in changes]
    rated = MODEL.rate(teams, ranks=[change.place for change in changes])
    for change, [after] in zip(changes, rated, strict=True):
        change.mu, change.sigma = after.mu, after.sigma
