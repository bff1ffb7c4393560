from typing import get_args

import pytest

from decks.format.wordings import WORDINGS_FOLDER
from decks.personalities import build_cast, load_cast
from engine.caractere.adjectives import FAMILIES, SPOKEN
from engine.caractere.question import MAX_ADJECTIVE
from engine.caractere.remarks import Occasion
from engine.cards import TRAITS
from engine.text import adjective_forms

CAST = load_cast()
LANGUAGES = ["en", *sorted(path.stem for path in WORDINGS_FOLDER.glob("*.toml"))]
MAX_LINE = 56


def texts(personality):
    return [*personality.biography, *(line for lines in personality.lines.values() for line in lines)]


@pytest.mark.parametrize("personality", CAST.personalities, ids=lambda personality: personality.id)
def test_a_personality_has_every_trait_and_a_line_for_every_occasion(personality):
    assert set(personality.traits) == set(TRAITS)
    assert {occasion for occasion, lines in personality.lines.items() if lines} == set(get_args(Occasion))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_line_is_in_every_language_short_and_no_other_bots(language):
    lines = [text[language] for personality in CAST.personalities for text in texts(personality)]
    assert [line for line in lines if len(line) > MAX_LINE] == []
    assert len(set(lines)) == len(lines)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_family_of_adjectives_is_in_every_language_and_shares_no_word(language):
    families = [CAST.words[family][language] for family in FAMILIES]
    words = [word for family in families for word in family]
    assert min(map(len, families)) >= SPOKEN
    assert max(map(len, words)) <= MAX_ADJECTIVE
    assert len({adjective_forms(word, language) for word in words}) == len(words)


def test_a_language_needs_no_code_and_what_it_lacks_is_left_to_english():
    english = {
        "bots": {"bo": {"name": "Bo", "traits": {}, "biography": ["One", "Two"], "winning": ["Yes"]}},
        "words": {"kind_high": ["kind"], "kind_low": ["tough"]},
    }
    cast = build_cast(english, {"it": {"bo": {"biography": ["Uno"]}}}, {"it": {"kind_high": ["gentile"]}})
    assert cast.named("bo").biography == ({"en": "One", "it": "Uno"}, {"en": "Two"})
    assert cast.named("bo").lines == {"winning": ({"en": "Yes"},)}
    assert cast.words == {"kind_high": {"en": ("kind",), "it": ("gentile",)}, "kind_low": {"en": ("tough",)}}
