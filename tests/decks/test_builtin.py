import re
from collections import Counter
from pathlib import Path

import pytest

import decks
from decks.library import load_library
from engine.cards import ALIKE, CROWD, FLIPPANT, FRIENDS, KINDS, OBSCURE, OPPOSITE, POINTED, SOLEMN, TRAITS
from engine.text import fold

BUILTIN = Path(decks.__file__).parent / "builtin"
LANGUAGES = ["en", *sorted(path.stem for path in (BUILTIN / "wordings").glob("*.toml"))]
ID = re.compile(r'^id = "(.+)"$', re.MULTILINE)
AFTER_UNICODE_13 = re.compile(
    "[\U0001f6d8-\U0001f6df\U0001f7f0\U0001f979\U0001f9cc\U0001fa75-\U0001fa77\U0001fa7b-\U0001fa7f"
    "\U0001fa87-\U0001fa8f\U0001faa9-\U0001faaf\U0001fab7-\U0001fabf\U0001fac3-\U0001facf\U0001fad7-\U0001faff]"
)
# A joined emoji can be newer than all of its parts, so each is checked and listed.
OLD_JOINED_EMOJI = {"👨‍🍳", "🏴‍☠️"}

LIBRARY = load_library(None)
CARDS = [card for deck in LIBRARY.decks for card in deck.cards]
TEXTS = [text for card in CARDS for text in (card.text, card.about, *(c.text for c in card.choices)) if text]

every_language = pytest.mark.parametrize("language", LANGUAGES)


def starting(words):
    (card,) = (card for card in CARDS if card.text["en"].startswith(words))
    return card


def of(*kinds):
    return [card for card in CARDS if card.kind in kinds]


def share(cards, condition):
    return 100 * sum(1 for card in cards if condition(card)) / len(cards)


def too_long(texts, language, limit):
    return [text[language] for text in texts if len(text[language]) > limit]


def test_both_decks_load_without_a_problem():
    # A wording for a card that doesn't exist, or with the wrong number of choices, is a problem.
    assert LIBRARY.problems == ()
    assert "fr" in LANGUAGES
    assert [set(deck.name) for deck in LIBRARY.decks] == [set(LANGUAGES)] * 2


def test_there_are_enough_cards_for_a_weekly_group():
    assert len([card for card in of("characters") if not card.player]) >= 300
    assert len(of("phrases")) >= 180
    assert len(of("ego", "melo", "duo")) >= 450
    assert min(len(of(kind)) for kind in ("ego", "melo", "duo")) >= 130


@every_language
def test_colleagues_have_a_new_question_about_themselves_every_weekday_for_a_year(language):
    def suits_work(card):
        texts = [card.text, *(choice.text for choice in card.choices)]
        worded = all(language in text for text in texts)
        names_a_neighbour = any("{" in wording for text in texts for wording in text.values())
        barred = {POINTED, FRIENDS, CROWD} & set(card.tags)
        return worded and card.readable and not names_a_neighbour and not barred

    assert len([card for card in of("ego") if suits_work(card)]) >= 300


def test_every_card_has_its_own_id_written_out():
    written = [found for path in BUILTIN.glob("*.toml") for found in ID.findall(path.read_text("utf-8"))]
    assert sorted(written) == sorted({card.id for card in CARDS})


def test_the_first_releases_cards_keep_their_ids():
    lines = (Path(__file__).parent / "first_release_ids.txt").read_text("utf-8").splitlines()
    ids = {line for line in lines if not line.startswith("#")}
    assert len(ids) > 700
    assert ids - {card.id for card in CARDS} == set()


@every_language
def test_every_text_is_worded(language):
    assert [text["en"] for text in TEXTS if language not in text] == []


@every_language
def test_every_wording_names_the_same_neighbours_as_the_english(language):
    def names(wording):
        return set(re.findall(r"\{[^}]*\}", wording))

    assert [text for text in TEXTS if names(text["en"]) != names(text[language])] == []
    assert {name for text in TEXTS for name in names(text[language])} == {"{left}", "{right}"}


def test_no_french_word_would_need_eliding_before_a_name():
    assert [text["fr"] for text in TEXTS if re.search(r"\b(de|que) \{", text["fr"], re.IGNORECASE)] == []


@every_language
def test_no_card_repeats_another(language):
    counts = Counter(fold(card.text[language]) for card in CARDS)
    assert [text for text, count in counts.items() if count > 1] == []


@every_language
def test_no_question_repeats_a_choice(language):
    for card in of("ego"):
        assert len({fold(choice.text[language]) for choice in card.choices}) == len(card.choices), card.text


@every_language
def test_characters_and_phrases_fit_the_screen(language):
    names = [card.text for card in of("characters")]
    assert too_long(names, language, 32) == []
    assert [word for name in names for word in name[language].split() if len(word) > 16] == []
    assert too_long([card.about for card in of("characters")], language, 70) == []
    assert too_long([card.text for card in of("phrases")], language, 68) == []


@every_language
def test_questions_and_choices_fit_the_screen(language):
    assert too_long([card.text for card in of("ego", "melo", "duo")], language, 100) == []
    assert too_long([choice.text for card in of("ego") for choice in card.choices], language, 44) == []


def test_every_character_has_an_icon_that_old_phones_can_draw():
    icons = {card.text["en"]: card.icon for card in of("characters")}
    assert [name for name, icon in icons.items() if not icon or AFTER_UNICODE_13.search(icon)] == []
    assert {icon for icon in icons.values() if "\N{ZERO WIDTH JOINER}" in icon} <= OLD_JOINED_EMOJI


@pytest.mark.parametrize(
    ("start", "tag"),
    [
        ("Harriet Tubman", SOLEMN),
        ("Nelson Mandela", SOLEMN),
        ("Would make friends with the kidnappers", FLIPPANT),
        ("Tupaia", OBSCURE),
        ("Who has turned up in one of your dreams", POINTED),
        ("Who has changed the most since you all met", FRIENDS),
        ("When two of you fall out", CROWD),
        ("Who do you think is most like you", ALIKE),
        ("Who is your exact opposite", OPPOSITE),
    ],
)
def test_a_card_has_the_tag_that_it_plainly_needs(start, tag):
    assert tag in starting(start).tags


def test_few_characters_are_obscure_and_few_phrases_flippant():
    assert share(of("characters"), lambda card: OBSCURE in card.tags) <= 15
    assert share(of("phrases"), lambda card: FLIPPANT in card.tags) <= 20


def test_two_people_who_have_just_met_have_twenty_games_of_questions():
    assert len([card for card in of("ego", "melo") if not {POINTED, FRIENDS, CROWD} & set(card.tags)]) >= 200


@pytest.mark.parametrize(
    ("character", "phrase", "rating"),
    [
        ("Cinderella", "Would leave a party without saying goodbye", 5),
        ("Vincent van Gogh", "Would hang a giant self-portrait", 5),
        ("Peter Pan", "Would get married", -5),
    ],
)
def test_a_pair_that_everyone_knows_has_its_own_rating(character, phrase, rating):
    assert starting(phrase).ratings[starting(character).id] == rating


def test_every_character_has_a_description():
    assert [card.text for card in of("characters") if not card.about] == []


@pytest.mark.parametrize(
    ("headings", "percent"),
    [("Everyday", 40), ("Myth|Public-domain", 25), ("History", 20), ("Oddities", 10), ("Table cards", 5)],
)
def test_characters_come_from_each_family_in_its_share(headings, percent):
    # A character's family is only written down as the comment that it is filed under.
    source = (BUILTIN / "profiler.toml").read_text("utf-8")
    sections = [section for section in source.split("\n\n# ") if re.match(headings, section)]
    count = sum(section.count("[[characters]]") for section in sections)
    assert 100 * count / len(of("characters")) == pytest.approx(percent, abs=3)


def test_table_cards_of_every_sort_make_up_a_twentieth_of_the_characters():
    assert share(of("characters"), lambda card: card.player) == pytest.approx(5, abs=1.5)
    assert {card.player for card in of("characters")} == {None, "left", "right", "profiler", "fact"}


@pytest.mark.parametrize("kind", ["ego", "melo", "duo"])
def test_most_questions_are_worth_one_square_and_few_three(kind):
    shares = [share(of(kind), lambda card, value=value: card.value == value) for value in (1, 2, 3)]
    assert shares == [pytest.approx(71, abs=4), pytest.approx(25, abs=4), pytest.approx(4, abs=2)]


def test_about_one_duo_in_seven_asks_for_an_adjective():
    assert share(of("duo"), lambda card: card.adjective) == pytest.approx(15, abs=3)


@pytest.mark.parametrize("kind", ["ego", "melo", "duo"])
def test_a_room_that_opts_in_meets_pointed_questions_but_mostly_gentle_ones(kind):
    assert 10 <= share(of(kind), lambda card: POINTED in card.tags) <= 30


@pytest.mark.parametrize(
    "start",
    [
        # Bodies
        "It's a horse costume for two",
        "You may keep one thing exactly as it is",
        "Would need a rest after putting on socks",
        "What are you like when you have a cold",
        "Who is braver than they look",
        # Attraction
        "If {left} were a wine",
        "Would sing under your window",
        # Competence
        "The deadline is in a month",
        "You're writing a job reference",
        "Has forty projects on the go",
        "One adjective for {left} behind the wheel",
        # Money
        "A big tax refund",
        "Who would you send to negotiate your salary",
        "Would spend the rent",
        # Favourites
        "Who would you most happily have as your boss",
        'Whose "well done" would mean the most',
        # Private life
        "What is most likely to keep you awake",
        "Looking back, what do you regret",
    ],
)
def test_a_card_that_a_cautious_colleague_would_veto_is_pointed(start):
    assert POINTED in starting(start).tags


@pytest.mark.parametrize("kind", KINDS)
def test_most_cards_suit_colleagues_who_have_just_met(kind):
    assert share(of(kind), lambda card: not {POINTED, FRIENDS} & set(card.tags)) >= 60


def test_bots_can_read_every_card_but_the_table_cards():
    assert [card.text for card in CARDS if not card.readable and not card.player] == []


def test_every_trait_has_characters_at_both_ends():
    for trait in TRAITS:
        scores = [card.traits.get(trait, 0) for card in of("characters")]
        assert min(scores) <= -2 < 2 <= max(scores), trait
