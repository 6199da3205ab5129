"""Reads the puzzle results out of a WhatsApp export, and keeps none of the conversation."""

import datetime as dt
import re
from dataclasses import dataclass, field

from dailies import shares
from dailies.phones import mask_all
from groups.errors import Refused
from groups.imports.files import File
from groups.imports.options import DateOrder, Options, Question
from groups.names import PLAYER_NAME_LENGTH, tidy

# How far down the first message may start: exports get trimmed, and given titles.
OPENING_LINES = 15
# Days from a puzzle's date to its posting that vouch for a date order. Swapping the day and
# month moves a date by four weeks or more.
PROMPT_POSTING = range(-1, 8)
ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy")
YEARS = range(2009, 3000)
LAST_ZONE = dt.timezone(dt.timedelta(hours=-12))

_MARKS = "[\u200e\u200f\ufeff]{0,3}"
_STAMP = (
    r"(?P<date>(?P<first>[0-9]{1,4})(?P<separator>[./-]) ?(?P<second>[0-9]{1,2})[./-] ?"
    r"(?P<third>[0-9]{1,4}))\.?,?\s(?:(?:at|um|à)\s)?"
    r"(?P<hour>[01]?[0-9]|2[0-3])[:.](?P<minute>[0-5][0-9])(?:[:.](?P<seconds>[0-5][0-9]))?"
    r"(?:\s?(?P<half>[AaPp])\.?\s?[Mm]\.?)?"
)
_ANDROID = re.compile(rf"{_MARKS}{_STAMP}\s[-–]\s")
_IPHONE = re.compile(rf"{_MARKS}\[{_STAMP}\]\s")
# Messages copied and pasted into another carry a short stamp, and are somebody else's.
_COPIED = re.compile(rf"{_MARKS}\[[0-9]{{1,2}}[./:-][0-9][^\]]{{4,25}}\] [^:]{{1,60}}: ")
_PASTED = re.compile(rf"{_MARKS}\[(?=[^\]]*\d[:.]\d\d)(?=[^\]]*\d[./-] ?\d)[^\]\n]{{8,50}}\]\s")
_SENDER = re.compile(r"(?P<sender>.{1,200}?):(?: |\Z)")
_QUOTES = re.compile('["“”„«»]')
_EDITED = re.compile(r"<[^<>\n]{1,60}>\s{0,4}\Z")


@dataclass(frozen=True)
class Post:
    line: int
    sender: str  # as the export has it, so perhaps a phone number: never store or show it
    player: str  # the sender, with any phone number masked
    posted_at: dt.datetime  # the exporting phone's wall clock, in no stated zone
    share: shares.Share


@dataclass(frozen=True)
class Skipped:
    line: int
    player: str
    reason: str


@dataclass(frozen=True)
class Chat:
    """In file order, with reposts, late posts and archive plays left in."""

    posts: tuple[Post, ...]
    skipped: tuple[Skipped, ...]


@dataclass(frozen=True)
class CopiedMessage:
    sender: str  # with any phone number masked. Empty for text above the first stamp
    text: str


@dataclass
class _Message:
    line: int
    stamp: re.Match[str]
    sender: str  # empty for a notice from WhatsApp itself
    lines: list[str] = field(default_factory=list)
    copied: bool = False

    def reading(self) -> shares.Reading:
        return shares.read(_EDITED.sub("", "\n".join(self.lines)))


def read(file: File, options: Options) -> Chat | None:
    """The results in an export, bare or zipped, or None if the file is not one."""
    text = _zipped_chat(file) if file.is_zip else file.text
    style = _style(text)
    return _chat(_messages(text, style), options) if style else None


def copied_messages(text: str) -> list[CopiedMessage]:
    """The messages in a block copied out of a chat, or none if the text has no time stamps."""
    messages: list[tuple[str, list[str]]] = [("", [])]
    for line in text.splitlines():
        if stamp := _PASTED.match(line) or _ANDROID.match(line):
            sender, body = _sender_and_body(line[stamp.end() :])
            if sender:
                messages.append((sender, [body]))
        else:
            messages[-1][1].append(line)
    if len(messages) == 1:
        return []
    names = mask_all(sender for sender, _ in messages)
    return [
        CopiedMessage(names[sender], "\n".join(lines).strip())
        for sender, lines in messages
        if sender or "".join(lines).strip()
    ]


def _zipped_chat(file: File) -> str:
    """The chat among the media and documents that were sent in it, or nothing."""
    texts = {
        path: File(path, data).text
        for path, data in file.members.items()
        if path.lower().endswith(".txt")
    }
    if "_chat.txt" in texts:
        return texts["_chat.txt"]
    chats = [text for text in texts.values() if _style(text)]
    if len(chats) > 1:
        raise Refused(f"The zip holds {len(chats)} chats. Unpack it and import the ones you want.")
    return chats[0] if chats else ""


def _style(text: str) -> re.Pattern[str] | None:
    opening = [line for line in text[:10_000].splitlines() if line.strip()][:OPENING_LINES]
    return next(
        (style for line in opening for style in (_ANDROID, _IPHONE) if style.match(line)), None
    )


def _messages(text: str, style: re.Pattern[str]) -> list[_Message]:
    messages: list[_Message] = []
    for number, line in enumerate(text.split("\n"), 1):
        if stamp := style.match(line):
            sender, line = _sender_and_body(line[stamp.end() :])
            # An iPhone gives notices a sender too, and marks their text instead. It marks
            # media before the stamp as well, and those may have a caption.
            if style is _IPHONE and line.startswith("\u200e"):
                is_media = stamp[0].startswith("\u200e") or line.startswith("\u200e<")
                sender, line = sender if is_media else "", ""
            messages.append(_Message(number, stamp, sender))
        if not messages:
            continue
        if _COPIED.match(line) or (_ANDROID.match(line) and ": " in line):
            messages.append(_Message(number, messages[-1].stamp, messages[-1].sender, copied=True))
        messages[-1].lines.append(line)
    return messages


def _sender_and_body(text: str) -> tuple[str, str]:
    found = _SENDER.match(text)
    # A colon inside a quotation is part of a group's name in a notice.
    if not found or (
        len(_QUOTES.findall(found["sender"])) % 2 and _QUOTES.search(text, found.end())
    ):
        return "", ""
    return tidy(found["sender"]), text[found.end() :]


def _chat(messages: list[_Message], options: Options) -> Chat:
    readings = [(message, message.reading()) for message in messages if message.sender]
    readings = [(message, each) for message, each in readings if each.shares or each.impossible]
    order = _date_order(messages, readings, options)
    names = mask_all(message.sender for message, _ in readings)
    posts = []
    skipped = []
    for message, reading in readings:
        line, player = message.line, names[message.sender][:PLAYER_NAME_LENGTH].strip()
        posted_at = _posted_at(message.stamp, order)
        if posted_at is None:
            raise Refused(
                f"Line {line}: “{message.stamp['date']}” is not a date like the chat's others."
            )
        skipped += [Skipped(line, player, each.reason) for each in reading.impossible]
        for share in reading.shares:
            if reason := _fault(message, share, posted_at):
                skipped.append(Skipped(line, player, reason))
            else:
                posts.append(Post(line, message.sender, player, posted_at, share))
    return Chat(tuple(posts), tuple(skipped))


def _fault(message: _Message, share: shares.Share, posted_at: dt.datetime) -> str | None:
    if message.copied:
        return f"This {share.puzzle.name} result was copied from another message."
    # The phone's zone is unknown, so take the one in which this wall clock is latest.
    return shares.unpublished(share, posted_at.replace(tzinfo=LAST_ZONE))


def _date_order(
    messages: list[_Message], readings: list[tuple[_Message, shares.Reading]], options: Options
) -> DateOrder:
    """Settled by a field above 12, then by dots, then by puzzle numbers, and last by asking."""
    stamps = {message.stamp["date"]: message.stamp for message in messages}.values()
    valid = {order: sum(bool(_posted_at(stamp, order)) for stamp in stamps) for order in ORDERS}
    if valid["dmy"] != valid["mdy"]:
        return max(ORDERS, key=valid.__getitem__)
    if messages[0].stamp["separator"] == "." or all(
        _posted_at(message.stamp, "dmy") == _posted_at(message.stamp, "mdy")
        for message, _ in readings
    ):
        return "dmy"
    prompt = {order: _prompt_posts(readings, order) for order in ORDERS}
    if prompt["dmy"] != prompt["mdy"]:
        return max(ORDERS, key=prompt.__getitem__)
    if options.date_order:
        return options.date_order
    raise Question(
        f"This chat's dates, such as {readings[0][0].stamp['date']}, could have the day or the "
        "month first. Say which.",
        field="date_order",
    )


def _prompt_posts(readings: list[tuple[_Message, shares.Reading]], order: DateOrder) -> int:
    return sum(
        (posted_at.date() - share.date).days in PROMPT_POSTING
        for message, reading in readings
        if (posted_at := _posted_at(message.stamp, order))
        for share in reading.shares
        if not share.archive
    )


def _posted_at(stamp: re.Match[str], order: DateOrder) -> dt.datetime | None:
    first, second, third = int(stamp["first"]), int(stamp["second"]), int(stamp["third"])
    if len(stamp["first"]) == 4:
        year, month, day = first, second, third
    else:
        year = third + 2000 if len(stamp["third"]) == 2 else third
        day, month = (first, second) if order == "dmy" else (second, first)
    hour = int(stamp["hour"])
    if stamp["half"]:
        hour = hour % 12 + (12 if stamp["half"] in "Pp" else 0)
    time = dt.time(hour, int(stamp["minute"]), int(stamp["seconds"] or 0))
    try:
        return dt.datetime.combine(dt.date(year, month, day), time) if year in YEARS else None
    except ValueError:
        return None
