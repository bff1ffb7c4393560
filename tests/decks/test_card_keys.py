from pathlib import Path

import pytest

from decks.format.deckfile import parse_deck
from decks.library import load_library, load_own_deck
from decks.source.problems import DeckError

FOLK = 'characters = [{ id = "gnome", text = "A gnome" }, { en = "An elf", fr = "Un lutin âgé" }]\n'


def cards(text):
    return parse_deck(text, Path("ours.toml")).cards


@pytest.mark.parametrize("icon", ["🦊", "🧑🏽‍🚒", "🇫🇷", "❤️", "7️⃣"])
def test_an_icon_is_one_emoji_of_any_length_in_a_deck_or_a_sheet(imported, icon):
    imported("in.csv", f"text,icon\nA fox,{icon}", "characters")
    assert load_own_deck(Path("out.toml")).cards[0].icon == icon


def test_ratings_name_characters_by_id_or_by_any_wording():
    gnome, elf, phrase = cards(
        FOLK + 'phrases = [{ text = "Naps", ratings = { gnome = 5, "un lutin age" = -2 } }]'
    )
    assert phrase.ratings == {gnome.id: 5, elf.id: -2}


def test_a_hosts_phrase_can_rate_a_built_in_character(tmp_path):
    character = load_library(None).decks[0].cards[0]
    path = tmp_path / "ours.toml"
    path.write_text(f'phrases = [{{ text = "Naps", ratings = {{ "{character.text["en"]}" = 3 }} }}]', "utf-8")
    assert load_own_deck(path).cards[0].ratings == {character.id: 3}


@pytest.mark.parametrize(
    ("kind", "tags"),
    [("characters", ("obscure", "solemn")), ("phrases", ("flippant",)), ("duo", ("crowd", "alike"))],
)
def test_each_kind_has_its_tags(kind, tags):
    assert cards(f'{kind} = [{{ text = "A", tags = {list(tags)} }}]')[0].tags == tags


def test_colour_codes_leave_nothing_behind():
    assert cards('melo = ["\\u001b[32mWho?\\u001b[0m"]')[0].text == {"": "Who?"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *(
            (f'characters = [{{ text = "A", icon = "{icon}" }}]', "one emoji")
            for icon in ["🦊🦊", "A", "7", "🏽"]
        ),
        ('melo = [{ text = "A", icon = "🦊" }]', "only for characters"),
        ('melo = [{ text = "A", tags = "solemn" }]', "unknown tag"),
        ('duo = [{ text = "A", tags = "alike opposite" }]', "keep one"),
        (FOLK + 'phrases = [{ text = "A", ratings = { "A gnom" = 1 } }]', 'did you mean "A gnome"'),
        (FOLK + 'phrases = [{ text = "A", ratings = { gnome = 6 } }]', "from -5 to 5"),
        (FOLK + 'phrases = [{ text = "A", ratings = { gnome = 1, "A gnome" = 2 } }]', "rated twice"),
    ],
)
def test_a_wrong_icon_tag_or_rating_is_a_problem(text, expected):
    with pytest.raises(DeckError, match=expected):
        cards(text)
