from pathlib import Path

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from decks.format import line_numbers
from decks.format.deckfile import load_deck, parse_deck
from decks.format.line_numbers import LineNumbers
from decks.source import limits
from decks.source.problems import DeckError
from engine.cards import KINDS, MAX_TEXT, Choice, card_id

CLEAN = """\
name = "Third floor"
characters = [{ text = { en = "A house cat", fr = "Un chat âgé" }, tags = ["animal"], traits = { vain = 2 } }]
duo = [{ text = "One word for {left}?", answer = "adjective", value = 2 }]

[[ego]]
text = "A free Sunday is for"
choices = ["sleeping", "people", "chores"]
"""


def deck(text):
    return parse_deck(text, Path("ours.toml"))


def problems(text):
    with pytest.raises(DeckError) as raised:
        deck(text)
    return [str(problem) for problem in raised.value.problems]


def test_a_card_is_a_string_a_table_by_language_or_a_table_with_text():
    cards = deck('melo = ["One", { en = "Two", de = "Zwei" }, { text = "Three", value = 3 }]').cards
    assert [card.text for card in cards] == [{"": "One"}, {"en": "Two", "de": "Zwei"}, {"": "Three"}]
    assert [card.value for card in cards] == [1, 1, 3]


def test_a_choice_takes_the_same_three_forms():
    (card,) = deck('[[ego]]\ntext="Q"\nchoices=["a", {fr="b"}, {text="c", traits={bold=-1.5}}]').cards
    assert card.choices == (Choice({"": "a"}), Choice({"fr": "b"}), Choice({"": "c"}, {"bold": -1.5}))


def test_phrases_and_table_cards_keep_their_own_keys():
    table, phrase = deck(
        'characters = [{text="Your neighbour", player="left", about="Look left"}]\n'
        'phrases = [{text="Hums", baseline=-2, overrides={object=-5}}]'
    ).cards
    assert (table.player, table.about) == ("left", {"": "Look left"})
    assert (phrase.baseline, phrase.overrides) == (-2, {"object": -5})


def test_a_deck_without_a_name_takes_its_files():
    assert deck('melo = ["Who?"]').name == {"": "ours"}


def test_own_ids_belong_to_their_deck_and_others_come_from_the_text():
    cards = deck('melo = [{ id = 1, text = "Who?" }, "Who else?"]').cards
    assert [card.id for card in cards] == ["ours:1", card_id("melo", {"": "Who else?"})]


def test_text_is_made_harmless_and_other_braces_are_left_alone():
    (card,) = deck(r'melo = [" Who\u0007 is {0} {night}\n{ Right }? {"]').cards
    assert card.text == {"": "Who is {0} {night} {right}? {"}


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("characters", "Character"),
        ("[[ego]]", "[[ EGO ]]"),
        ("[[ego]]", "[ego]"),
        ("text =", '" Text\u00a0" ='),
        (" = ", "\u00a0=\u202f"),
        ("fr =", "FR ="),
        ("fr =", "fr_CA ="),
        ('["animal"]', '" Animal, "'),
        ("vain = 2", 'Vain = "+2"'),
        ("value = 2", "value = 2.0"),
        ("value = 2", 'value = " +2 "'),
        ('"adjective"', '"Adjective "'),
        ("{left}", "{Left }"),
        ("house cat", "house\u00a0 cat "),
        ("â", "a\u0302"),
    ],
)
def test_ordinary_variations_give_the_same_deck(clean, typed):
    assert clean in CLEAN
    assert deck(CLEAN.replace(clean, typed)) == deck(CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16", "utf-16-be"])
def test_a_file_saved_on_windows_gives_the_same_deck(tmp_path, encoding):
    (tmp_path / "ours.toml").write_text(CLEAN, encoding, newline="\r\n")
    assert load_deck(tmp_path / "ours.toml") == deck(CLEAN)


def test_every_problem_is_listed_at_once_with_its_line_and_fix():
    text = (
        'prases = ["Hums"]\nmelo = [\n"Who?",\n{ txt = "Why?" },\n"who?",\n{ text = "{lefft}?", value = 4 }]'
    )
    assert problems(text) == [
        'ours.toml:1: unknown key "prases"; did you mean "phrases"?',
        'ours.toml:4: unknown key "txt"; did you mean "text"?',
        'ours.toml:5: "who?" repeats line 3; remove one',
        "ours.toml:6: unknown placeholder {lefft}; did you mean {left}?",
        'ours.toml:6: value can\'t be "4"; use a whole number from 1 to 3',
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "has no cards"),
        ('melo = [" "]', "text is empty"),
        ("melo = [true]", "must be a text"),
        ("melo = [{ value = 2 }]", "text is missing"),
        (f'melo = ["{"a" * (MAX_TEXT + 1)}"]', f"shorten it to {MAX_TEXT}"),
        ('melo = [{ text = "a", answer = "adjective" }]', "only for duo"),
        ('melo = [{ text = "a", tags = ["animal"] }]', "use one of: pointed, friends"),
        ('melo = [{ text = "a", traits = { brany = 1 } }]', 'did you mean "brainy"'),
        ('melo = [{ text = "a", traits = { bold = nan } }]', "from -3 to 3"),
        ('melo = [{ text = "a", value = true }]', "whole number"),
        ('melo = [{ text = "a", Text = "b" }]', "given twice"),
        ('melo = [{ text = "a", fr = "b" }]', "a translation goes in text"),
        ('melo = [{ text = { klingon = "a" } }]', "not a language"),
        ('melo = [{ en = "a", id = "b" }]', "Indonesian"),
        ('melo = [{ id = "1", text = "a" }, { id = 1, text = "b" }]', 'id "1" is also on line 1'),
        ('phrases = [{ text = "a", baseline = 6 }]', "from -5 to 5"),
        ('characters = [{ text = "a", player = "lefft" }]', 'did you mean "left"'),
        ('ego = [{ text = "a", choices = ["b", "c"] }]', "needs 3 or 4 choices"),
        ('ego = [{ text = "a", choices = ["b", "c", "B"] }]', "given twice"),
        ('[[melo]]\ntext = "a"\nduo = ["b"]', "move it above the first [[heading]]"),
        ("melo = [“a”]", "curly quotes"),
        ('melo = [\n"a"\n"b"]', "put a comma between items"),
        ("melo = " + "[" * 5000, "limit of 12 levels"),
        ("a." * 5000 + "a = 1", "limit of 12 levels"),
        ("melo = " + "1" * 5000, "far too long"),
        ("melo = [0x" + "f" * 5000 + "]", "a huge number"),
        ("melo = [" + '"a",' * (limits.MAX_CARDS + 1) + "]", "limit of 20,000 cards"),
        ("melo = [" + "1," * limits.MAX_VALUES + "]", "limit of 1,000,000 values"),
    ],
    ids=lambda value: value[:40],
)
def test_a_mistake_gets_one_message_that_says_what_to_do(text, expected):
    (message,) = problems(text)
    assert expected in message


def test_brackets_inside_a_text_are_not_nesting():
    assert len(deck(f'melo = ["{"[." * 50}"] # {"{" * 50}').cards) == 1


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    (tmp_path / "big.toml").write_bytes(b"#" * (limits.MAX_BYTES + 1))
    with pytest.raises(DeckError, match="limit of 8 MB"):
        load_deck(tmp_path / "big.toml")


def test_a_message_cannot_drive_the_terminal():
    (message,) = problems('"\\u001b[2J\\n" = 1')
    assert message.isprintable()


def test_ten_thousand_problems_are_located_in_one_scan(monkeypatch):
    scans = []
    monkeypatch.setattr(line_numbers, "LineNumbers", lambda text: scans.append(1) or LineNumbers(text))
    found = problems("melo = [\n" + '"Who?",\n' * 10_001 + "]")
    assert (len(found), len(scans)) == (10_000, 1)
    assert found[-1].startswith("ours.toml:10002: ")


keys = st.sampled_from([*KINDS, "name", "text", "en", "id", "tags", "traits", "value", "choices", "player"])
anything = st.recursive(
    st.text("a {}é\n", max_size=4) | st.integers() | st.floats() | st.booleans() | st.dates(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(keys, inner, max_size=4),
    max_leaves=15,
)


@settings(max_examples=50, deadline=None)
@given(st.dictionaries(keys, anything, max_size=2))
def test_any_document_gives_cards_or_problems(document):
    try:
        assert all(card.text for card in deck(tomli_w.dumps(document)).cards)
    except DeckError as error:
        assert error.problems


def test_a_deck_copied_from_a_chat_keeps_its_code_fence_harmlessly(tmp_path):
    (tmp_path / "ours.toml").write_text('```toml\nmelo = ["Who types ```?"]\n```\n')
    assert [card.text for card in load_deck(tmp_path / "ours.toml").cards] == [{"": "Who types ```?"}]
