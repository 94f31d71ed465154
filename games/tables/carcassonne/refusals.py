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
    Reason.RIVER_ELSEWHERE: _("A river tile must continue the river."),
    Reason.RIVER_NO_ROOM: _("The river needs room ahead of it, so it cannot turn that way."),
    Reason.BUILDER_MISPLACED: _("The builder can only go on a road or in a city."),
    Reason.PIG_MISPLACED: _("The pig can only go in a field."),
    Reason.NO_OWN_FOLLOWER: _("One of your own followers must be there already."),
    Reason.NO_SUCH_KNIGHT: _("No such knight stands there."),
    Reason.NO_WAY_OUT: _("A knight can only flee a besieged city that has a monastery beside its siege camp."),
    Reason.NO_SUCH_QUARTER: _("Carcassonne has no such quarter."),
    Reason.NOT_A_FOLLOWER: _("Only followers can enter Carcassonne."),
    Reason.COUNT_ALREADY_THERE: _("The Count is in that quarter already."),
    Reason.COUNT_BLOCKS: _("Nobody can leave the quarter where the Count is."),
    Reason.NOT_IN_QUARTER: _("You have no such follower in the quarter that leads there."),
    Reason.NOT_BEING_SCORED: _("Reinforcements can only go to what is about to be scored."),
    Reason.NOT_PRINCESS_CITY: _("That knight is not in the princess’s city."),
    Reason.PRINCESS_CAME: _("After the princess has sent a knight home, no piece is placed."),
    Reason.DRAGON_TILE: _("No piece can go on the dragon’s tile."),
    Reason.DRAGON_OUT_OF_REACH: _("The dragon steps to a neighbouring tile: north, east, south or west."),
    Reason.DRAGON_BEEN_THERE: _("The dragon has been on that tile already in this walk."),
    Reason.DRAGON_KEPT_OUT: _("The dragon cannot get inside the walls of Carcassonne."),
    Reason.FAIRY_PROTECTS: _("The fairy keeps the dragon off that tile."),
    Reason.FAIRY_ALREADY_THERE: _("The fairy is on that tile already."),
}
