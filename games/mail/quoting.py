"""Some mail programs quote a mail without marking it. No sentence of ours may then pass for the player's command."""

import re
from html import escape, unescape

from django.utils.translation import gettext as _

from games.mail.replies.commands import commands_in

# A row of chat begins with a bar, which marks it as quoted already. It is taken whole, and left as it was written.
_SENTENCE = re.compile(r"^\| .*|\S.*?(?:[.!?](?=\s)|$)", re.MULTILINE)
_TEXT_OF_A_BLOCK = re.compile(r"(<(?:p|li|td|div|h1|h2|br)\b[^>]*>)([^<]+)")


def disarm_text(text: str) -> str:
    """Rewords each sentence that reads like a command, such as the name of a player called "pass"."""
    return _SENTENCE.sub(lambda found: _disarmed(found[0]), text)


def disarm_html(html: str) -> str:
    return _TEXT_OF_A_BLOCK.sub(lambda found: found[1] + escape(disarm_text(unescape(found[2]))), html)


def _disarmed(sentence: str) -> str:
    """It takes a word in front, because a command is still read behind a bullet."""
    is_command = not sentence.startswith("| ") and any(commands_in(" ".join(sentence.lower().split())))
    return _("Note: %s") % sentence.removeprefix("- ") if is_command else sentence
