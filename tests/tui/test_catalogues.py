"""The catalogues agree with each other, and with the code that draws on them."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from string import Formatter

import pytest

from engine.actions import Who
from engine.game import Option
from engine.games import GAMES
from engine.room import settings
from tui.languages.words import LANGUAGES, Words, catalogue, in_ascii
from tui.model.preferences import PREFERENCES

ROOT = Path(__file__).parents[2]
ENGLISH, FRENCH = catalogue("en"), catalogue("fr")
SAME_IN_FRENCH = {
    "title",
    "key.menu",
    "preference.colours.16",
    "preference.colours.256",
    "setting.game.profiler",
    "setting.game.caractere",
    "setting.board.long",
    "standing.bot",
    "cards.count.phrases.other",
    "cards.count.ego",
    "cards.count.melo",
    "cards.count.duo",
    "menu.title",
    "table.title",
    "profiler.name",
    "profiler.say.character",
    "caractere.name",
}
# The functions whose first argument is a key, with what they put before it.
KEY_PREFIXES = {"Refusal": "refusal.", "_wrong": "refusal.", "tell": "", "Event": "", "t": ""}
OPTIONS = [
    *(value for value in vars(settings).values() if isinstance(value, Option)),
    *(option for game in GAMES.values() for option in game.options),
]
PLURALS = sorted(key.removesuffix(".one") for key in ENGLISH if key.endswith(".one"))

each_language = pytest.mark.parametrize("language", LANGUAGES)


def placeholders(text: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def forms(key: str) -> list[str]:
    return [f"{key}.one", f"{key}.other"] if key in PLURALS else [key]


def literals(node: ast.expr) -> list[str]:
    """The strings that an argument can be, through any `a if b else c`."""
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def calls() -> Iterator[tuple[str, str, ast.Call]]:
    for package in ("engine", "tui", "server"):
        for path in sorted((ROOT / package).rglob("*.py")):
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                if isinstance(node, ast.Call) and node.args:
                    function = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
                    yield f"{path.relative_to(ROOT)}:{node.lineno}", function, node


@cache
def uses() -> list[tuple[str, str, str, ast.Call]]:
    """Each literal key in the source, with its place, the function that is given it, and the call."""
    return [
        (KEY_PREFIXES[function] + literal, place, function, call)
        for place, function, call in calls()
        if function in KEY_PREFIXES
        for literal in literals(call.args[0])
    ]


def test_both_catalogues_have_the_same_keys() -> None:
    assert FRENCH.keys() == ENGLISH.keys()


def test_a_text_has_the_same_placeholders_in_both_languages() -> None:
    def required(key: str, text: str) -> set[str]:
        return placeholders(text) - ({"count"} if key.endswith(".one") else set())

    assert {key: required(key, text) for key, text in FRENCH.items()} == {
        key: required(key, text) for key, text in ENGLISH.items()
    }


@each_language
def test_every_text_formats_with_plain_named_parameters(language: str) -> None:
    for key, text in catalogue(language).items():
        names = placeholders(text)
        assert all(name.isidentifier() for name in names), key
        said = Words(language)(key, **{name: f"<{name}>" for name in names})
        assert said.strip(), key
        assert all(f"<{name}>" in said for name in names), key


def test_french_is_translated_but_for_the_words_that_are_the_same() -> None:
    assert {key for key, text in FRENCH.items() if text == ENGLISH.get(key)} == SAME_IN_FRENCH


@pytest.mark.parametrize(
    "fault",
    [r"\b([Dd]e|[Qq]ue) \{(who|whom|name|names|card)\}", r"[^ ][?!:;»]", "«[^ ]", "[’“”\u00a0\u202f]"],
    ids=["a name that might need elision", "no space before a mark", "no space after «", "foreign marks"],
)
def test_french_is_well_set(fault: str) -> None:
    assert [key for key, text in FRENCH.items() if re.search(fault, text)] == []


def test_every_key_that_the_source_names_exists() -> None:
    assert {function for _, _, function, _ in uses()} >= {"Refusal", "tell", "Event", "t"}
    assert [(place, key) for key, place, _, _ in uses() if key not in ENGLISH and key not in PLURALS] == []


@each_language
def test_the_source_gives_each_text_its_parameters(language: str) -> None:
    texts, missing = catalogue(language), []
    for key, place, function, call in uses():
        given = {keyword.arg for keyword in call.keywords}
        # What an Event's dictionary or a ** holds can't be read from the call.
        if None in given or (function == "Event" and len(call.args) > 1):
            continue
        needed = {name for form in forms(key) for name in placeholders(texts.get(form, ""))}
        needed |= {"count"} if key in PLURALS else set()
        missing += [(place, key, name) for name in needed - given]
    assert missing == []


@each_language
@pytest.mark.parametrize("option", OPTIONS, ids=lambda option: option.name)
def test_a_setting_has_a_label_and_each_value_a_name_and_a_short_detail(
    option: Option, language: str
) -> None:
    t, key = Words(language), f"setting.{option.name}"
    assert t(f"{key}.label")
    assert len({t(f"{key}.{value}") for value in option.values}) == len(option.values)
    for value in option.values:
        assert 0 < len(t(f"{key}.{value}_detail")) <= 50, value


@each_language
@pytest.mark.parametrize("name", PREFERENCES)
def test_a_preference_has_a_label_and_each_value_a_name(name: str, language: str) -> None:
    t, values = Words(language), PREFERENCES[name]
    assert t(f"preference.{name}.label")
    # A language goes by its own name, whoever reads it.
    shown = {LANGUAGES[value] if name == "language" else t(f"preference.{name}.{value}") for value in values}
    assert len(shown) == len(values)


def test_every_plural_has_both_forms() -> None:
    assert [key for key in PLURALS if f"{key}.other" not in ENGLISH] == []


@pytest.mark.parametrize(
    ("language", "count", "said"),
    [
        ("en", 0, "0 characters"),
        ("en", 1, "1 character"),
        ("en", 2, "2 characters"),
        ("fr", 0, "0 personnage"),
        ("fr", 1, "1 personnage"),
        ("fr", 2, "2 personnages"),
    ],
)
def test_zero_is_plural_in_english_and_singular_in_french(language: str, count: int, said: str) -> None:
    assert Words(language)("cards.count.characters", count=count) == said


def test_a_french_singular_shows_its_count_unless_that_cannot_be_zero() -> None:
    assert {key for key in PLURALS if "count" not in placeholders(FRENCH[f"{key}.one"])} == {
        "lobby.missing",
        "refusal.too_few_players",
        "profiler.deal.replace_sure",
        "caractere.forward",
        "caractere.moved",
        "caractere.knew.some",
    }


@each_language
def test_plain_modes_verbs_are_easy_to_type_and_named_in_its_help(language: str) -> None:
    texts = catalogue(language)
    verbs = [text for key, text in texts.items() if key.startswith("plain.verb.")]
    assert len(set(verbs)) == len(verbs) == 5
    for verb in verbs:
        assert re.fullmatch("[a-z]{2,}", verb)
        assert f"/{verb} " in texts["help.plain"]
    assert set(re.findall(r"/(\w+)", texts["plain.welcome"])) == set(verbs) - {texts["plain.verb.back"]}


def test_french_letters_and_quotation_marks_all_have_an_ascii_spelling() -> None:
    symbols = set("".join(ENGLISH.values()))
    assert {char for char in in_ascii("".join(FRENCH.values())) if not char.isascii()} <= symbols - {"è"}


@each_language
@pytest.mark.parametrize("name", ["{right}", "{left}", "{0.__class__}", "{who}", "{", "}}", "%s"])
def test_a_name_that_looks_like_a_placeholder_stays_text(name: str, language: str) -> None:
    t = Words(language, names={"a": name, "b": "Bea"})
    expected = catalogue(language)["room.joined"].replace("{who}", name)
    assert t("room.joined", who=Who("a")) == expected
    assert t("room.joined", who=(Who("a"),)) == expected
    assert t("room.joined", who=name) == expected
    assert t.card({language: "{left} / {right}"}, "a", "b") == f"{name} / Bea"
    assert t.card({language: "{left} / {right}"}, "b", "a") == f"Bea / {name}"
