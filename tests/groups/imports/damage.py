"""Files with a few bytes cut, repeated or replaced."""

from hypothesis import strategies as st

_SPLINTERS = [b'"', b",", b"\n", b"\0", b"-", b"<", b"&", b"[]", b"{}", b"null", b"9" * 30, b"\xff"]


@st.composite
def damaged(draw, data):
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.sampled_from(range(len(data) + 1)))
        end = start + draw(st.sampled_from([0, 1, 2, 5, 40, len(data)]))
        patch = draw(
            st.sampled_from([b"", data[start:end] * 2, *_SPLINTERS]) | st.binary(max_size=3)
        )
        data = data[:start] + patch + data[end:]
    return data
