import pytest
import tomli
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from decks.format.line_numbers import LineNumbers

DOCUMENT = '''\
name = """Two
lines [ # """  # a comment with "a quote
"odd key".en = 'x'
melo = [
    "a, ]",  # ]

    { text = "b", traits = { bold = 1.5 }, tags = [
        "pointed"] },
]
[[ego]]
text = "c"
[[ego]]
[ego.text]
fr = "d"
[[ego.choices]]
[[ego.choices]]
text = "e"
'''


@pytest.mark.parametrize(
    ("trail", "line"),
    [
        (("odd key", "en"), 3),
        (("melo", 0), 5),
        (("melo", 1, "traits", "bold"), 7),
        (("melo", 1, "tags", 0), 8),
        (("ego", 0, "text"), 11),
        (("ego", 1, "text", "fr"), 14),
        (("ego", 1, "choices", 1, "text"), 17),
        (("ego", 1, "absent"), 12),
    ],
)
def test_a_value_is_found_on_its_line(trail, line):
    assert LineNumbers(DOCUMENT).of(trail) == line


awkward = st.text("a \"'\\#[]{}=,.\n", max_size=5)
values = st.recursive(
    awkward, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(awkward, inner, max_size=3)
)


@settings(max_examples=60, deadline=None)
@given(st.dictionaries(awkward, values, max_size=3), st.booleans())
def test_nothing_in_a_valid_document_makes_it_lose_count(document, multiline):
    text = tomli_w.dumps(document, multiline_strings=multiline) + "[last]\nkey = 1"
    assert tomli.loads(text)["last"] == {"key": 1}
    assert LineNumbers(text).of(("last", "key")) == text.count("\n") + 1
