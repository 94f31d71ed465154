from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from games.engine.reasons import Reason

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

REFUSALS: dict[str, "StrOrPromise"] = {
    Reason.BAD_ROTATION: _("A tile can only be turned by quarter turns."),
    Reason.SPACE_TAKEN: _("A tile already lies there."),
    Reason.NOT_ADJACENT: _("Your tile must touch another along a side."),
    Reason.EDGES_MISMATCH: _("Your tile does not fit there that way round: each side must match its neighbour."),
    Reason.NO_SUCH_PIECE: _("This match has no such piece."),
    Reason.NO_PIECE_LEFT: _("You have no such piece ready."),
    Reason.NO_SUCH_FEATURE: _("There is no such road, city, monastery or field on that tile."),
    Reason.NOT_NEW_TILE: _("That piece can only go on the tile you have just laid."),
    Reason.FEATURE_OCCUPIED: _("That spot is joined to one where a follower already stands."),
    Reason.FEATURE_COMPLETE: _("That is already finished, so nothing can go there."),
}
