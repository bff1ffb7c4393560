import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.text import clean, fold, harmless, same_adjective


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  two   words ", "two words"),
        ("one\r\nline\u2028only\there", "one line only here"),
        ("\x1b[31mred\x07\x9b", "[31mred"),
        ("\u202eevil\u200b", "evil"),
        ("half\ud800", "half"),
        ("e\u0301", "é"),
        ("\u0301a b\u200d", "a b"),
        ("\u3164\u2800 \u200d \u0301", ""),
    ],
    ids=["spaces", "lines", "escapes", "invisible", "surrogate", "composed", "dangling", "blank"],
)
def test_text_is_cleaned_to_one_visible_line(typed, kept):
    assert clean(typed) == kept


@pytest.mark.parametrize("text", ["Zoë", "李雷", "👩\u200d🚀", "❤\ufe0f", "می\u200cروم", "हिन्दी", "[b]x[/b]"])
def test_any_script_emoji_or_markup_comes_through_as_typed(text):
    assert clean(text) == text


def test_a_tower_of_accents_is_cut_short():
    assert harmless("x" + "\u0301\u200b" * 50) == "x" + "\u0301" * 4


@settings(derandomize=True, deadline=None, database=None, max_examples=100)
@given(st.lists(st.integers(0, 0x3200) | st.integers(0, 0x10FFFF), max_size=12))
def test_nothing_that_drives_a_terminal_survives(points):
    text = clean("".join(map(chr, points)))
    categories = {unicodedata.category(char) for char in text if char not in "\u200c\u200d"}
    assert categories.isdisjoint({"Cc", "Cf", "Cs", "Zl", "Zp"})
    assert text == " ".join(text.split())


@pytest.mark.parametrize(
    ("one", "other"),
    [("Têtu", "tetu"), ("laid back", "LaidBack"), ("Œil", "oeil"), ("STRASSE", "Straße"), ("Ａｎａ", "ana")],
)
def test_case_accents_and_spaces_make_no_difference(one, other):
    assert fold(one) == fold(other)


@pytest.mark.parametrize(("one", "other"), [("kind", "kinds"), ("かき", "かぎ"), ("कल", "कुल")])
def test_different_words_stay_different(one, other):
    assert fold(one) != fold(other)


@pytest.mark.parametrize(
    ("word", "other", "language"),
    [
        ("müde", "muede", "de"),
        ("müde", "MUEDE", "en"),
        ("Süß", "suess", "de"),
        ("têtu", "tetu", "fr"),
        ("naïf", "naif", "fr"),
        ("ambigüe", "ambigue", "fr"),
        ("tímido", "timido", "es"),
        ("bilingüe", "bilingue", "es"),
        ("an\u0303o", "AÑO", "es"),
        ("laid-back", "Laid back", "en"),
    ],
)
def test_an_adjective_may_be_typed_as_a_keyboard_allows(word, other, language):
    assert same_adjective(word, other, language)
    assert same_adjective(other, word, language)


@pytest.mark.parametrize(
    ("word", "other", "language"),
    [("año", "ano", "es"), ("año", "ano", "en"), ("schön", "schon", "de"), ("muet", "mut", "fr")],
)
def test_a_letter_of_its_own_makes_another_adjective(word, other, language):
    assert not same_adjective(word, other, language)
