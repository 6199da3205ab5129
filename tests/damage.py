"""A strategy for the ways a good file goes bad."""

from hypothesis import strategies as st

SCRAPS = [*'0179:/.,;-"()[]#|X \n\r\t\x00é💡\u200e', "", "9" * 12, "9" * 5000, "٣", "²"]


@st.composite
def damaged(draw, text):
    """The text with a few stretches replaced by scraps or by other parts of itself."""
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        end = start + draw(st.sampled_from([0, 1, 1, 2, 10, 60, 10_000]))
        borrowed = draw(st.integers(0, len(text)))
        scrap = draw(st.sampled_from([*SCRAPS, text[borrowed : borrowed + 50]]))
        text = text[:start] + scrap + text[end:]
    return text
