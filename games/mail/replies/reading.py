"""What a message says, from its bytes alone: no database, no settings, and no match."""

import hashlib
import re
from dataclasses import dataclass
from email.message import Message

from games.mail.replies import courtesies, machines, markup, mime, quotes
from games.mail.replies.commands import REQUESTS, Request, find_commands, is_among, without_initials

# In the order in which they can be trusted to name the address that this copy was sent to.
_RECIPIENT_HEADERS = ("Delivered-To", "X-Original-To", "Envelope-To", "X-Envelope-To", "To", "Cc", "Bcc", "Resent-To")
_FORWARD = re.compile(r"(fwd?|i|wg|tr|rv|enc) ?:", re.IGNORECASE)


@dataclass(frozen=True)
class Reading:
    sender: str
    recipients: list[str]  # whole headers
    message_id: str
    fingerprint: str  # the same for every delivery of one mail
    is_automatic: bool
    is_forged: bool
    is_too_large: bool
    commands: list[str]  # more than one is unclear
    bounce: machines.Bounce | None

    @property
    def verdict(self) -> dict[str, str]:
        if self.is_automatic:
            return {"verdict": "automatic"}
        if len(self.commands) == 1:
            return {"verdict": "command", "command": self.commands[0]}
        return {"verdict": "no-command"}


def read(raw: bytes, *, is_cut_short: bool = False) -> Reading:
    """Of a message that is too large, or of which only the start was fetched, only the headers are read."""
    try:
        message, is_too_large = (mime.parse_head(raw), True) if is_cut_short else (mime.parse(raw), False)
    except mime.TooLarge:
        message, is_too_large = mime.parse_head(raw), True
    is_forward = bool(_FORWARD.match(mime.readable_header(message, "Subject")))
    names = courtesies.names_in(mime.readable_header(message, "From"))
    versions = [quotes.sort_lines(without_initials(text, names), is_forward) for text in _texts(message)]
    own_lines = [line for lines in versions for line in lines.own]
    commands = [] if is_forward and not _marks_a_quote(message, versions) else _commands(versions, names)
    sender = machines.sender_of(message)
    identity = mime.headers(message, "Message-ID")[:1] or [mime.header(message, "Date"), *own_lines]
    return Reading(
        sender=sender,
        recipients=mime.headers(message, *_RECIPIENT_HEADERS),
        message_id=machines.message_id(mime.header(message, "Message-ID")),
        fingerprint=hashlib.sha256(repr([sender, identity, commands]).encode()).hexdigest(),
        is_automatic=machines.is_automatic(message) or machines.reads_like_a_notice(message, own_lines, bool(commands)),
        is_forged=machines.is_forged(message),
        is_too_large=is_too_large,
        commands=commands,
        bounce=machines.bounce_in(message),
    )


def _texts(message: Message) -> tuple[str, str]:
    """The text and the HTML. A program that puts a picture in the middle splits either into several parts."""
    text, html = ("\n".join(map(mime.text_of, mime.own_parts(message, kind))) for kind in ("text/plain", "text/html"))
    return text, markup.as_text(html)


def _commands(versions: list[quotes.Lines], senders_names: set[str]) -> list[str]:
    """What either version says, unless the other shows that it was only quoted."""
    own = [find_commands(lines.own, senders_names) for lines in versions]
    commands = list(dict.fromkeys(command for found in own for command in found))
    for lines, found in zip(versions, own, strict=True):
        commands = [
            command for command in commands if command in found or not is_among(command, lines.quoted, senders_names)
        ]
    # Every answer shows the table and how to play, so these two add nothing to another command.
    weighty = [command for command in commands if REQUESTS.get(command) not in (Request.HELP, Request.BOARD)]
    return weighty or commands[:1]


def _marks_a_quote(message: Message, versions: list[quotes.Lines]) -> bool:
    """If nothing shows where a forwarded text begins, all of it may be forwarded."""
    return any(lines.quoted for lines in versions) or any(
        part.get_content_type() == "message/rfc822" for part in mime.children(message)
    )
