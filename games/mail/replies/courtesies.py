"""What people write before and after a move, on the same line. All but initials is in lower case."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from games.tables.spelling import folded

SHORTEST_NICKNAME = 3

_GREETING = r"hi|hiya|hello|hey|dear|good (morning|afternoon|evening)|morning|ciao|salve|buongiorno|buonasera|car[oa]"
_HELLO = rf"{_GREETING}|ok|okay|thanks|thank you|please|sorry|grazie|va bene|per favore|scusa"
_HERE_IS = r"(here is |here.s )?my move( is)?|move|here (it is|goes|you go)|(ecco )?la mia mossa( è)?|mossa|ecco(la)?"
_SECOND_THOUGHT = r"no(?=[,:])|(no )?wait|actually|oops|i meant?|make (that|it)|or|p\.?s|anzi|oppure|volevo dire"
_GOODBYE = (
    r"(many )?thanks|thank you|thx|please|cheers|bye|good luck|((best|kind|warm) )?regards|best( wishes)?|sincerely"
    r"|grazie|per favore|ciao|(cordiali |distinti |un )?salut[io]|buona (fortuna|giornata)|a presto"
    r"|your (turn|move)|over to you|tocca a te"
)
_FROM_A_PHONE = r"sent (from|with) |get outlook|inviato d|(on|il) \D*\d.* (wrote|ha scritto) ?:"
# Where a name could stand, these deny, doubt or praise the move instead.
_NO_NAME = (
    r"no|not|nope|never|\w+n['’]t|dont|cant|wont|cannot|maybe|perhaps|probably|possibly|if|unless|or|but|except|why"
    r"|wait|later|tomorrow|next|then|should|would|could|might|can|did|try|avoid|forget|ignore|cancel|undo|wrong|oops"
    r"|kidding|joke|joking|i|you|he|she|we|they|it|is|was|to|the|a|my|your|that|this|what|nice|good|great|bad|cool"
    r"|non|mai|forse|magari|se|o|oppure|ma|tranne|perch[eé]|aspetta|anzi|dopo|poi|domani|annulla|scherzo|sbagliato"
    r"|tu|ti|lui|lei|che|un|il|la|bel|bella|buon|ottimo"
)
_NAME = rf"(?!({_NO_NAME})(?![\w'’]))[^\W\d_]+(['’-][^\W\d_]+)?"

OPENINGS = [
    re.compile(rf"({_HELLO}|{_HERE_IS}|{_SECOND_THOUGHT})\b[ ,:;–—-]+"),
    re.compile(rf"({_HELLO})( [\w'’-]+){{1,3}}( ?[,:;–—]| -) ?"),
    re.compile(rf"({_GREETING}),? (a |mrs?\.? |ms\.? |signora? )?{_NAME}\d* "),
]
TITLE = re.compile(rf"({_GREETING}) (\w+ )?(leader|comandante)")
CLOSING = re.compile(rf"((?<![ ,;(–—-])[ ,;(–—-]++({_GOODBYE})\b(,? [^\W\d]{{2,}}){{0,2}}!?\)?| -- ?[^\W\d]{{2,}})$")
SIGN_OFF = re.compile(rf"({_GOODBYE})\b(,? [^\W\d]+){{0,2}}\W*$|{_FROM_A_PHONE}")
ADDED_BY_PROGRAM = re.compile(rf"(?<![a-z])({_FROM_A_PHONE}).*")

_AFTER_A_DASH = re.compile(rf"( -+|[–—~]| /) ?(?P<names>{_NAME}( {_NAME}){{0,2}})$")
_INITIALLED = re.compile(r"(?P<text>[^-–—~/]+)(?:--?|[–—~/])\s?(?P<initial>[^\W\d_])(?:\.|\.[A-Z]\.?)?\s*")
_LAST_WORD = re.compile(r"(?<![ ,;.(/~–—-])[ ,;.(/~–—-]++(?P<name>[^\W\d_]{2,}\d*)\)?$")


@dataclass(frozen=True)
class Signed:
    text: str
    names: list[str]
    is_senders: bool


def names_in(sender: str) -> set[str]:
    """What someone with this From header may sign with: the words before its "@", or the start of one."""
    words = re.findall(r"[^\W\d_]{2,20}\d*", folded(sender.rpartition("@")[0]))[:10]
    return {word[:end] for word in words for end in range(min(SHORTEST_NICKNAME, len(word)), len(word) + 1)}


def before_initial(line: str, senders_names: Collection[str]) -> str | None:
    """In "place 3 90 - A" from Anna the capital is hers, and no spot. In "place 3 - 90 - A" dashes part every word."""
    if not (found := _INITIALLED.fullmatch(line)) or not found["initial"].isupper():
        return None
    return found["text"] if any(name[0] == folded(found["initial"]) for name in senders_names) else None


def signature(words: str, senders_names: Collection[str]) -> Signed | None:
    """The sender's own name may follow anything. Another needs a dash before it."""
    text = words
    names: list[str] = []
    while (last := _LAST_WORD.search(text)) and folded(last["name"]) in senders_names and len(names) < 3:
        if re.fullmatch(_NO_NAME, last["name"]):
            break
        text = text[: last.start()]
        names.append(last["name"])
    if dashed := _AFTER_A_DASH.search(words):
        return Signed(words[: dashed.start()].rstrip(), dashed["names"].split(), is_senders=bool(names))
    return Signed(text, names, is_senders=True) if names else None
