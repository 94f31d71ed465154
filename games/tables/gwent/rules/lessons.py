"""The worked examples."""

from games.tables.gwent.rules.lesson import Lesson

COMMANDO = "blue-stripes-commando"

# Shown as they end.
POSITIONS = {
    "battlefield": Lesson(["ves", "dethmold", "yarpen-zigrin", "trebuchet"], ("rainfarn", "black-infantry-archer")),
    "hero": Lesson(["geralt-of-rivia", "vesemir", "biting-frost"]),
    "bond": Lesson([COMMANDO] * 3),
    "morale": Lesson(["trebuchet", "ballista", "kaedweni-siege-expert"]),
    "horn": Lesson(["ves", "geralt-of-rivia", "commanders-horn melee"]),
    "strength": Lesson(["catapult", "catapult", "kaedweni-siege-expert", "commanders-horn siege", "torrential-rain"]),
}
# Shown before and after their last card.
PLAYS = {
    "spy": Lesson(["ves", "prince-stennis"], ("rainfarn",)),
    "muster": Lesson(["fiend", "arachas"]),
    "row_scorch": Lesson(["ves", "villentretenmerth"], ("letho-of-gulet", "rainfarn")),
    "weather": Lesson(["ves", "dethmold", "biting-frost"], ("cahir-mawr-dyffryn-aep-ceallach", "rainfarn")),
    "scorch": Lesson(["geralt-of-rivia", "vesemir", "scorch"], ("cahir-mawr-dyffryn-aep-ceallach", "rainfarn")),
    "decoy": Lesson(["ves", "decoy melee stefan-skellen"], ("stefan-skellen",)),
}
# Shown in each edition.
DIFFERENCE = Lesson(["nekker"], kept=("nekker",))
