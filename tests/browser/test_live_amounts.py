"""The sheet's script and the server read a typed amount alike."""

import random

import pytest

from groups.errors import Refused
from groups.imports.values import parse_score
from groups.nights.live.services import AMOUNT_DIGITS
from groups.ui.wording import plain
from tests.browser.live_steps import at
from tests.groups.nights.live.factories import start

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.looks]

READ = {
    "1 000": "1000",
    "1\u202f000,5": "1000.5",
    "12 pts": "12",
    "-£5": "-5",
    "=20+16": "36",
    "0.1+0.2": "0.3",
    "66-11-12": "43",
    "86+84+": "170",
    "5+-2": "3",
    "−3": "-3",
    "-0": "0",
    "1,5": "1.5",
    "0,125": "0.125",
    "1,234": "1234",
    "1.234": "1.234",
    "1.234,5": "1234.5",
    "1’234": "1234",
    ".5": "0.5",
    "１２": "12",
    "\u200f12": "12",
    "1.50000": "1.5",
    "0.666666667": "0.6667",
    "0.000250000": "0.0002",
    "1.2E+03": "1200",
    "1.234e+00": "1.234",
    "-2,5e-02": "-0.025",
    "999999999.9999": "999999999.9999",
}
REFUSED = {
    "2024-03-12": "looks like a date",
    "12-3-2024": "looks like a date",
    "1 2": "not a number",
    "5--2": "not a number",
    "5-": "not a number",
    "1e3": "not a number",
    "1.2.3": "not a number",
    "٣": "not a number",
    "pts": "not a number",
    "0.00001": "more than 4 decimal places",
    "1000000000": "up to 9 digits",
    "9" * 50: "more than 12 digits",
}
PIECES = [*"0015+-.,' =£e", "12", "000", "234", "99999", "2024", "-03", "e+0", "e-0", "pts", " VP"]


def on_the_server(text):
    try:
        amount = parse_score(text)
    except Refused as refusal:
        return str(refusal)
    if abs(amount) >= 10**AMOUNT_DIGITS:
        return f"An amount can have up to {AMOUNT_DIGITS} digits."
    return plain(amount)


def test_the_phone_and_the_server_give_the_same_number_or_the_same_reason(phone, group, member):
    dice = random.Random(1)
    jumbles = ("".join(dice.choices(PIECES, k=dice.randint(1, 6))) for _ in range(20_000))
    texts = [*READ, *REFUSED, *filter(str.strip, jumbles)]
    answers = at(phone, start(group), member).evaluate(
        """async (texts) => {
            const { parse, plain } = await import("/static/js/live-tally.js");
            return texts.map((text) => {
                try { return plain(parse(text)) } catch (error) { return error.message }
            });
        }""",
        texts,
    )
    on_the_phone = dict(zip(texts, answers, strict=True))

    assert {text: on_the_phone[text] for text in READ} == READ
    assert [text for text, why in REFUSED.items() if why not in on_the_phone[text]] == []
    assert [pair for pair in on_the_phone.items() if pair[1] != on_the_server(pair[0])] == []
    # The phone sends the number that it shows, which must be read as itself.
    shown = [answer for answer in answers if not answer.endswith(".")]
    assert [on_the_server(number) for number in shown] == shown
