"""Reads BoardGameGeek's XML list of plays: one page of it, or several pasted together."""

import datetime as dt
import re
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from xml.etree.ElementTree import Element, ParseError
from xml.parsers.expat import ExpatError

from defusedxml.ElementTree import fromstring

from groups.errors import Refused
from groups.imports.dates import Dates
from groups.imports.files import MAX_SEATS, File, check_rows, check_seats
from groups.imports.limits import MAX_LENGTH
from groups.imports.messages import blame
from groups.imports.options import Options
from groups.imports.tables import tidy_lines
from groups.imports.values import parse_whole, parse_yes_no
from groups.imports.xml_limits import XmlMeter
from groups.names import name_key, tidy
from groups.nights.inputs import GameInput, PlayFile, PlayInput, SeatInput
from groups.nights.readers import common
from scoring.plays import Entry

# A page copied from a browser starts with a sentence about style information.
_OPENING = re.compile(r"\s*(?:<|This XML file)")
_PLAYS = re.compile(r"<plays[\s/>]")
_ERROR = re.compile(r"class=['\"]messagebox error|<errors?[\s>]")
_REASON = re.compile(r"(?:messagebox error['\"]>|<message>|<error message=['\"])([^<>\"]{1,200})")
# Bare, or in the page that a browser wraps it in.
_UNAUTHORISED = re.compile(
    r"(?:^|>)\s*(?:401\W{1,3})?unauthori[sz]ed\W*(?:$|<|see\s.{0,80}boardgamegeek)", re.IGNORECASE
)
_QUEUED = re.compile(r"(?:^|>)\s*Your request\b[^<>]{0,60} has been accepted")
_COLLECTION = re.compile(r"<items\s[^<>]*totalitems=")
_DECLARATION = re.compile(r"<\?xml[^<>]*>")
_OWNER = {"me", "me!"}


def read_bgg_plays(file: File, options: Options) -> PlayFile | None:
    is_xml = bool(_OPENING.match(file.text))
    if is_xml or file.text.strip().count("\n") < 2:
        _refuse_other_replies(file.text)
    if not is_xml or not _PLAYS.search(file.text):
        return None
    return _PlaysReader(_pages(file.text), options).read()


def _refuse_other_replies(text: str) -> None:
    """What BoardGameGeek sends in place of plays, which is easily saved without a look."""
    if not _PLAYS.search(text):
        head = text[:MAX_LENGTH]
        if _UNAUTHORISED.search(head):
            raise Refused(
                "This is an “Unauthorized” reply, with no plays in it. Since October 2025, "
                "BoardGameGeek’s XML has needed a token. Download it again with one, or try "
                "while signed in as the plays’ owner: see "
                "https://boardgamegeek.com/using_the_xml_api."
            )
        if _QUEUED.search(head):
            raise Refused(
                "This is BoardGameGeek’s reply that it is still preparing the file. "
                "Wait a minute, and download it again."
            )
        if _COLLECTION.search(head):
            raise Refused(
                "This is a BoardGameGeek collection as XML. Export the collection as CSV instead."
            )
    if _OPENING.match(text) and _ERROR.search(text):
        reason = tidy(match[1]).rstrip(".") if (match := _REASON.search(text)) else ""
        raise Refused(
            f"This holds an error page from BoardGameGeek{reason and f': “{reason}”'}. "
            "Check the username, or wait a minute, and download it again."
        )


def _pages(text: str) -> list[Element]:
    if "<!DOCTYPE" in text or "<!ENTITY" in text:
        raise Refused("The file declares a document type or entities. BoardGameGeek's never do.")
    check_rows(text.count("<play "))
    pages = f"<pages>{_DECLARATION.sub('', text)}</pages>"
    with suppress(ExpatError):  # reported below, with its line
        XmlMeter().measure(pages)
    try:
        root = fromstring(pages, forbid_dtd=True)
    except ParseError as error:
        raise Refused(
            f"This BoardGameGeek file is damaged or cut short at line {error.position[0]}. "
            "Download it again."
        ) from error
    return root.findall(".//plays")


class _PlaysReader:
    def __init__(self, pages: list[Element], options: Options) -> None:
        self.pages = pages
        self.options = options
        self.dates = Dates((), options)
        self.notes: list[str] = []
        self.skipped: list[str] = []
        # Pages overlap when a play is logged between two downloads.
        self.plays: dict[int, tuple[Element, str]] = {}
        for page in pages:
            for play in page.findall("play"):
                with blame(f"play {len(self.plays) + 1}"):
                    if not (number := parse_whole(play.get("id", ""))):
                        raise Refused("It has no id.")
                self.plays[number] = play, name_key(page.get("username", ""))
        self.undated = not any(_is_dated(play) for play, _ in self.plays.values())

    def read(self) -> PlayFile:
        # Any with too many seats come first, so that the refusal does not wait for the rest.
        numbers = sorted(self.plays, key=lambda number: (_fits(self.plays[number][0]), number))
        plays = [self._play(number, *self.plays[number]) for number in numbers]
        with blame("this BoardGameGeek file"):
            total = max((parse_whole(page.get("total", "")) or 0 for page in self.pages), default=0)
        if total > len(self.plays):
            self.notes.append(
                f"The file holds {len(self.plays):,} of {total:,} plays. "
                "BoardGameGeek gives 100 to a page, so import the other pages too."
            )
        return PlayFile(
            "BoardGameGeek plays",
            tuple(sorted(filter(None, plays), key=lambda play: play.date)),
            skipped=tuple(self.skipped),
            notes=tuple(dict.fromkeys(self.notes)),
        )

    def _play(self, number: int, play: Element, owner: str) -> PlayInput | None:
        with blame(f"play {number}"):
            item = play.find("item")
            about = {} if item is None else item.attrib
            name = common.game_name(about.get("name", ""))
            game = GameInput(name, bgg_id=parse_whole(about.get("objectid", "")) or None)
            date = self._date(play)
        if date is None:
            self.skipped.append(f"play {number} ({name}): its date is not known.")
            return None
        where = common.describe(number, game, date)
        with blame(where):
            if not (seats := self._seats(play, owner, where)):
                self.skipped.append(f"{where}: it lists no players.")
                return None
            if (quantity := parse_whole(play.get("quantity", "")) or 1) > 1:
                self.notes.append(
                    f"In {where}: {quantity} plays share one result, so count as one."
                )
            return PlayInput(
                where=where,
                date=date,
                game=game,
                seats=seats,
                scoring=common.implied_scoring([seat.entry for seat in seats]),
                rated=not any(parse_yes_no(play.get(f, "")) for f in ("nowinstats", "incomplete")),
                note=tidy_lines(play.findtext("comments", "")),
                source_ids=(f"bgg:{number}",),
                location=common.logged_text(play.get("location", "")),
                minutes=common.logged_minutes(play.get("length", ""), where, self.notes),
            )

    def _date(self, play: Element) -> dt.date | None:
        if _is_dated(play):
            return self.dates.date(play.get("date", ""))
        return self.dates.default() if self.undated else self.options.date

    def _seats(self, play: Element, owner: str, where: str) -> tuple[SeatInput, ...]:
        players = play.findall("players/player")
        check_seats(len(players))
        seats = []
        seated = set()
        for player in players:
            entry = Entry(
                score=common.logged_score(player.get("score", ""), where, self.notes),
                winner=bool(parse_yes_no(player.get("win", ""))),
            )
            account = _account(player, owner)
            name = self.names[account] if account else tidy(player.get("name", ""))
            if not name or common.is_stand_in(name):
                seat = SeatInput(None, entry)
            elif name_key(name) in seated:
                self.notes.append(f"In {where}: {name} is listed again, and read as a guest.")
                seat = SeatInput(None, entry, common.guest_name(name))
            else:
                seat = SeatInput(common.player_name(name), entry)
            role = common.logged_text(player.get("color", ""))
            started = player.get("startposition", "").strip() == "1"
            seats.append(replace(seat, role=role, started=started) if role or started else seat)
            seated.add(name_key(name))
        return common.without_placeholder_zeros(seats)

    @cached_property
    def names(self) -> dict[str, str]:
        """One name for each username: its commonest, marked if another username has it too."""
        used: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for number in sorted(self.plays):
            play, owner = self.plays[number]
            for player in play.findall("players/player"):
                if account := _account(player, owner):
                    name = tidy(player.get("name", ""))
                    is_own = name and name_key(name) not in _OWNER and not common.is_stand_in(name)
                    used[account].update([name] if is_own else [])
        names = {}
        taken = set()
        for account, counts in used.items():
            name = max(counts, key=counts.__getitem__, default=account)
            names[account] = f"{name} ({account})" if name_key(name) in taken else name
            taken.add(name_key(name))
            if len({name_key(other) for other in counts} | {name_key(names[account])}) > 1:
                self.notes.append(f"The user {account} is called {names[account]} throughout.")
        return names


def _fits(play: Element) -> bool:
    return len(play.findall("players/player")) <= MAX_SEATS


def _account(player: Element, owner: str) -> str:
    is_owner = name_key(player.get("name", "")) in _OWNER
    return name_key(player.get("username", "")) or (owner if is_owner else "")


def _is_dated(play: Element) -> bool:
    """Zeros stand for a year, month or day that is not known."""
    return all(part.strip("0") for part in play.get("date", "").split("-"))
