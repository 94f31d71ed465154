"""Why a move of Gwent can be refused, besides the reasons that any game has. The values are stable."""

from enum import unique

from games.engine.reasons import RefusalCode


@unique
class GwentReason(RefusalCode):
    BAD_STARTER = "bad_starter", "The seat that starts must be 0 or 1."
    TOO_MANY_SWAPPED = "too_many_swapped", "At most two cards may be swapped."
    NOT_IN_HAND = "not_in_hand", "That card is not in your hand."
    WRONG_ROW = "wrong_row", "That card cannot go to that row."
    HORN_SLOT_FILLED = "horn_slot_filled", "That row's horn slot is already filled."
    BAD_DECOY_TARGET = "bad_decoy_target", "A Decoy needs a unit in that row of your side that is not a hero."
    LEADER_CANCELLED = "leader_cancelled", "Your leader is cancelled for the whole game."
    LEADER_PASSIVE = "leader_passive", "Your leader works without being used."
    LEADER_USED = "leader_used", "Your leader has already been used."
    LEADER_NO_EFFECT = "leader_no_effect", "Your leader has nothing to act on now."
    NOT_AN_OPTION = "not_an_option", "That card is not among those you may choose."
