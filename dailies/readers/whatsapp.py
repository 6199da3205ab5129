"""Reads the puzzle results out of a WhatsApp export, and keeps none of the conversation."""

import datetime as dt
import re
from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice, pairwise

from dailies import shares
from dailies.readers import stamps
from dailies.readers.phones import mask_all
from dailies.readers.stamps.calendars import GREGORIAN
from dailies.readers.stamps.reader import Stamp, WrittenDate, WrittenTime
from groups.errors import Refused
from groups.imports import limits
from groups.imports.files import File, lines_of
from groups.imports.limits import TooLarge, check_limit
from groups.imports.options import Options
from groups.names import PLAYER_NAME_LENGTH, name_key, tidy
from groups.ui.wording import listed

# How far down the first message may start: exports get trimmed, and given titles.
OPENING_LINES = 15
LAST_ZONE = dt.timezone(dt.timedelta(hours=-12))

_SENDER = re.compile(r"(?P<sender>.{1,200}?)(?::(?:\s|\Z)|：\s?)")
_CRAMPED_SENDER = re.compile(r"(?P<sender>[^:]{1,60}):(?=[^\W\d]|#)")
_TELEGRAM = re.compile(r"\s*[^\n,]{1,64}, \[\d[^\]\n]{4,24}\d:\d\d[^\]\n]{0,8}\]:?\n")
# Looser than a stamp, but fast enough to count a chat's messages before any is read.
_LIKE_A_STAMP = re.compile(
    r"^[^\d\n]{0,12}+\d{1,4}+[^\d\n]{1,3}+\d\d?+[^\d\n]{1,9}+\d", re.MULTILINE
)
_QUOTES = re.compile('["“”„«»「」]')
_EDITED = re.compile(r"<[^<>\n]{1,60}>\s{0,4}\Z")


@dataclass(frozen=True)
class Post:
    """A result that somebody posted."""

    line: int
    sender: str  # as the export has it, so perhaps a phone number: never store or show it
    player: str  # the sender, with any phone number masked and no “~” in front
    posted_at: dt.datetime  # the exporting phone's wall clock, in no stated zone
    share: shares.Share
    listed_as: str  # the player, with any “~” left on


@dataclass(frozen=True)
class Skipped:
    line: int
    player: str
    reason: str


@dataclass(frozen=True)
class Chat:
    """A chat's results in file order, with reposts, late posts and archive plays left in."""

    posts: tuple[Post, ...]
    skipped: tuple[Skipped, ...]
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class CopiedMessage:
    sender: str  # as `Post.player`. Empty for text above the first stamp
    text: str


@dataclass
class _Message:
    line: int
    date: WrittenDate
    time: WrittenTime
    sender: str  # empty for a notice from WhatsApp itself
    lines: list[str] = field(default_factory=list)
    copied: bool = False
    length: int = 0

    def add(self, line: str) -> None:
        self.length += len(line) + 1
        if self.length > limits.MAX_LENGTH:
            raise TooLarge(
                f"Line {self.line}: the message is longer than {limits.MAX_LENGTH:,} characters."
            )
        self.lines.append(line)

    @property
    def text(self) -> str:
        return _EDITED.sub("", "\n".join(self.lines))

    @cached_property
    def reading(self) -> shares.Reading:
        return shares.read(self.text)

    @cached_property
    def unread(self) -> list[shares.Unread]:
        return shares.unread(self.text)

    @property
    def faults(self) -> list[str]:
        """Why each thing in it that looks like a result is not one."""
        impossible = [each.reason for each in self.reading.impossible]
        return impossible + [each.reason for each in self.unread]


def read(file: File, options: Options) -> Chat | None:
    """The results in an export, bare or zipped, or None if the file is not one."""
    text = _zipped_chat(file) if file.is_zip else file.text
    opening = _opening(text)
    if not opening and _TELEGRAM.match(text):
        raise Refused(
            "These messages seem to be copied from Telegram, and only WhatsApp's can be read. "
            "Paste each player's results into the box on the Board, or put them in a spreadsheet."
        )
    if opening and not opening.date:
        raise Refused(
            "These messages' time stamps do not give a whole date in figures. Use “Export chat” "
            "in WhatsApp, or paste the messages into the box on the Board."
        )
    if not opening:
        return None
    _check_at_a_glance(text, opening)
    return _chat(_messages(text, opening), options)


def copied_messages(text: str) -> list[CopiedMessage]:
    """The messages in a block copied out of a chat, or none if the text has no time stamps."""
    messages: list[tuple[str, list[str]]] = [("", [])]
    for line in text.splitlines():
        sender, body = _sender_and_text(line.lstrip())
        if sender:
            messages.append((sender, []))
        messages[-1][1].append(body if sender else line)
    if len(messages) == 1:
        return []
    names = mask_all(sender for sender, _ in messages)
    players = _without_tildes(names, {sender: {"the same day"} for sender in names})
    return [
        CopiedMessage(players[sender], "\n".join(lines).strip())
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
    chats = [text for text in texts.values() if _opening(text)]
    if len(chats) > 1:
        raise Refused(f"The zip holds {len(chats)} chats. Unpack it and import the ones you want.")
    return chats[0] if chats else ""


def _opening(text: str) -> Stamp | None:
    """The first stamp, which shows how the rest are written. A whole one, if there is any."""
    lines = [line for line in text[:10_000].splitlines() if line.strip()][:OPENING_LINES]
    found = [
        stamp
        for line in lines
        if (stamp := stamps.read(line))
        and (
            _sender_and_text(line)[0] or (stamp.time and not stamps.Clock.unknown_words(stamp.time))
        )
    ]
    return min(found, key=lambda stamp: stamp.date is None, default=None)


def _check_at_a_glance(text: str, opening: Stamp) -> None:
    """Refuse a chat that is plainly past a limit, before the slow work of reading it."""
    likely = islice(_LIKE_A_STAMP.finditer(text), limits.MAX_MESSAGES + 1)
    starts = [stamp.start() for stamp in likely]
    check_limit(len(starts), limits.MAX_MESSAGES, "messages")
    most = limits.MAX_CHAT_RESULTS
    check_limit(shares.count_titles(text, most), most, "results")
    for start, end in pairwise(chain(starts, [len(text)])):
        if end - start > limits.MAX_LENGTH:
            # Read out of its turn, which refuses it if it is indeed one message.
            stretch = text[start : min(end, start + 2 * limits.MAX_LENGTH)]
            deque(_messages(stretch, opening, text.count("\n", 0, start) + 1), maxlen=0)


def _messages(text: str, opening: Stamp, first_line: int = 1) -> Iterator[_Message]:
    """One at a time, as most of a chat is talk that need not be kept."""
    last: _Message | None = None
    for number, ended in enumerate(lines_of(text + "\n"), first_line):
        line = ended[:-1]
        stamp = stamps.read(line)
        if stamp and stamp.date and stamp.time and _is_like(stamp, opening):
            sender, body = _sender_and_body(line[stamp.end :])
            # An iPhone gives notices a sender too, and marks their text instead. It marks
            # media before the stamp as well, and those may have a caption.
            if stamp.is_bracketed and body.startswith("\u200e"):
                is_media = line.startswith("\u200e") or body.startswith("\u200e<")
                sender, body = sender if is_media else "", ""
            if last:
                yield last
            last, line = _Message(number, stamp.date, stamp.time, sender), body
        if not last:
            continue
        # Messages copied and pasted into another keep a stamp, and are somebody else's.
        if (signed := _sender_and_text(line))[0]:
            yield last
            last, line = _Message(number, last.date, last.time, last.sender, copied=True), signed[1]
        last.add(line)
    if last:
        yield last


def _is_like(stamp: Stamp, opening: Stamp) -> bool:
    """Whether it is one of this export's stamps, and not talk or a stamp from another phone."""
    if stamp.layout != opening.layout or not stamp.time or not opening.time:
        return False
    return stamps.Clock.unknown_words(stamp.time) <= stamps.Clock.unknown_words(opening.time)


def _sender_and_text(line: str) -> tuple[str, str]:
    """The sender and text of a line that starts a message, whatever its stamp is like."""
    stamp = stamps.read(line)
    return _sender_and_body(line[stamp.end :]) if stamp else ("", "")


def _sender_and_body(text: str) -> tuple[str, str]:
    found, cramped = _SENDER.match(text), _CRAMPED_SENDER.match(text)
    # With no space after the sender's colon, the first spaced one may come after a result.
    if cramped and (not found or re.search(r"\d", text[cramped.end() : found.end()])):
        found = cramped
    # A colon inside a quotation is part of a group's name in a notice.
    if not found or (
        len(_QUOTES.findall(found["sender"])) % 2 and _QUOTES.search(text, found.end())
    ):
        return "", ""
    return tidy(found["sender"]), text[found.end() :]


def _without_tildes(names: Mapping[str, str], days: Mapping[str, set[str]]) -> dict[str, str]:
    """“~ Ann” is not in the contacts. If an Ann who is wrote on the same day, she keeps the “~”."""
    contacts = {name_key(name): sender for sender, name in names.items()}
    players = {}
    for sender, name in names.items():
        bare = name.removeprefix("~").strip()
        contact = contacts.get(name_key(bare))
        is_another = contact is not None and not days[contact].isdisjoint(days[sender])
        players[sender] = name if is_another or not bare else bare
    return players


def _notes_on_tildes(
    names: Mapping[str, str], players: Mapping[str, str], senders: set[str]
) -> Iterator[str]:
    """Say how “~ Ann” was read beside an Ann, if she is among these senders."""
    keys = set(map(name_key, names.values()))
    for sender, name in names.items():
        bare = name.removeprefix("~").strip()
        if sender in senders and bare and bare != name and name_key(bare) in keys:
            if players[sender] == bare:
                yield f"“{name}” and “{bare}” were read as one player."
            else:
                yield f"“{name}” and “{bare}” wrote on the same day, so were read as two players."


def _chat(messages: Iterable[_Message], options: Options) -> Chat:
    sent, count = [], 0
    days: dict[str, set[str]] = defaultdict(set)  # on which each sender wrote
    dates: dict[WrittenDate, WrittenDate] = {}
    times: dict[WrittenTime, WrittenTime] = {}
    for message in messages:
        # Equal dates and times share one object.
        message.date = dates.setdefault(message.date, message.date)
        message.time = times.setdefault(message.time, message.time)
        days[message.sender].add(message.date.text)
        if (
            message.sender
            and shares.could_hold_a_result(message.text)
            and (message.reading.shares or message.faults)
        ):
            sent.append(message)
            count += len(message.reading.shares) + len(message.faults)
            check_limit(count, limits.MAX_CHAT_RESULTS, "results")
    faults = [(message, reason) for message in sent for reason in message.faults]
    results = [message for message in sent if message.reading.shares]
    # Senders of results come first, so that their masks do not depend on anybody else's.
    tried = [message for message in sent if message.reading.shares or message.reading.impossible]
    masked = mask_all(dict.fromkeys([*(message.sender for message in tried), *days]))
    masked = {sender: name[:PLAYER_NAME_LENGTH].strip() for sender, name in masked.items()}
    players = _without_tildes(masked, days)

    skipped = [Skipped(each.line, players[each.sender], reason) for each, reason in faults]
    notes = _unsupported(each for message in sent for each in message.unread)
    notes += _notes_on_tildes(masked, players, {message.sender for message in results})
    if not results:
        return Chat((), tuple(skipped), tuple(notes))

    form = _date_format(dates, results, options)
    clock = stamps.Clock(times)
    posts = []
    for message in results:
        line, sender = message.line, message.sender
        posted_at = _posted_at(message, form, clock)
        for share in message.reading.shares:
            if reason := _fault(message, share, posted_at):
                skipped.append(Skipped(line, players[sender], reason))
            else:
                posts.append(Post(line, sender, players[sender], posted_at, share, masked[sender]))
    if form.calendar != GREGORIAN:
        notes.append(f"The messages' dates were read in the {form.calendar} calendar.")
    return Chat(tuple(posts), tuple(sorted(skipped, key=lambda each: each.line)), tuple(notes))


def _unsupported(unread: Iterable[shares.Unread]) -> list[str]:
    """One note for them all, since a long list of skipped lines is cut short."""
    counts = Counter(each.name for each in unread if each.is_unsupported)
    names = [f"{name} ({count:,})" for name, count in counts.most_common()]
    return [f"Share texts that are not supported were left out: {listed(names)}."] if names else []


def _date_format(
    written: Collection[WrittenDate], results: Sequence[_Message], options: Options
) -> stamps.DateFormat:
    postings = dict.fromkeys(
        (message.date, None if share.archive else share.date)
        for message in results
        for share in message.reading.shares
    )
    return stamps.choose_date_format(written, list(postings), options.date_order)


def _posted_at(message: _Message, form: stamps.DateFormat, clock: stamps.Clock) -> dt.datetime:
    try:
        if date := form.date(message.date):
            return dt.datetime.combine(date, clock.time(message.time))
    except Refused as refusal:
        raise Refused(f"Line {message.line}: {refusal}") from None
    raise Refused(
        f"Line {message.line}: “{message.date.text}” is not a date like the chat's others, "
        "or is in a calendar that cannot be read."
    )


def _fault(message: _Message, share: shares.Share, posted_at: dt.datetime) -> str | None:
    if message.copied:
        return f"This {share.puzzle.name} result was copied from another message."
    # The phone's zone is unknown, so take the one in which this wall clock is latest.
    return shares.unpublished(share, posted_at.replace(tzinfo=LAST_ZONE))
