"""The catalogues agree with each other, and with the code that draws on them."""

import ast
import re
from functools import cache
from pathlib import Path
from string import Formatter

import pytest
from babel import Locale

from engine.actions import Who
from engine.game import Option
from engine.games import GAMES
from engine.room import settings
from tui.languages import words
from tui.languages.words import LANGUAGES, Words, catalogue, in_ascii, unquoted
from tui.model.preferences import PREFERENCES
from tui.pages.caractere import recap as caractere_recap
from tui.pages.profiler import recap as profiler_recap

ROOT = Path(__file__).parents[2]
ENGLISH = catalogue("en")
# The functions whose first argument is a key, with what they put before it.
KEY_PREFIXES = {"Refusal": "refusal.", "tell": "", "Event": "", "words": ""}
OPTIONS = [
    *(value for value in vars(settings).values() if isinstance(value, Option)),
    *(option for game in GAMES.values() for option in game.options),
]
PLURALS = {key.removesuffix(".other") for key in ENGLISH if key.endswith(".other")}
# Only a medium's own texts may say what to press.
OF_A_MEDIUM = (
    "help.medium.",
    "plain.",
    "browser.",
    "more.",
    "key.",
    "other_script",
    "pick_first",
    "table.field_gone",
)

each_language = pytest.mark.parametrize("language", LANGUAGES)
each_translation = pytest.mark.parametrize("language", [code for code in LANGUAGES if code != "en"])


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def without_form(key):
    stem = key.rpartition(".")[0]
    return stem if stem in PLURALS else key


def parameters(language):
    """By text, whichever of its plural forms uses them. Any form may leave the count unsaid."""
    found = {}
    for key, text in catalogue(language).items():
        counted = {"count"} if without_form(key) in PLURALS else set()
        found.setdefault(without_form(key), set()).add(frozenset(placeholders(text) | counted))
    return found


def literals(node):
    """The strings that an argument can be, through any `a if b else c`."""
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


@cache
def uses():
    """Each literal key in the source, with its place, the function that is given it, and the call."""
    found = []
    for path in sorted(
        path for package in ("engine", "tui", "server") for path in (ROOT / package).rglob("*.py")
    ):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if not isinstance(call, ast.Call) or not call.args:
                continue
            function = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
            for literal in literals(call.args[0]) if function in KEY_PREFIXES else ():
                found.append((KEY_PREFIXES[function] + literal, f"{path.name}:{call.lineno}", function, call))
    return found


def test_each_language_goes_by_its_own_name():
    assert LANGUAGES.items() >= {"en": "English", "fr": "Français", "de": "Deutsch", "es": "Español"}.items()


@each_translation
def test_a_translation_has_every_text_with_the_same_parameters(language):
    assert parameters(language) == parameters("en")


@each_language
def test_a_plural_has_each_form_that_its_language_needs_for_a_partys_numbers(language):
    needed = set(map(Locale.parse(language).plural_form, range(1000)))
    assert [key for key in PLURALS for form in needed if f"{key}.{form}" not in catalogue(language)] == []


@each_language
def test_every_text_formats_with_plain_named_parameters(language):
    for key, text in catalogue(language).items():
        names = placeholders(text)
        assert all(name.isidentifier() for name in names), key
        said = Words(language)(key, **{name: f"<{name}>" for name in names})
        assert said.strip(), key
        assert all(f"<{name}>" in said for name in names), key


@each_translation
def test_no_sentence_is_left_in_english(language):
    def has_words(text):
        return len(re.findall(r"[a-z]{3,}", re.sub(r"\{.*?\}", "", text))) > 1

    same = [key for key, text in catalogue(language).items() if text == ENGLISH.get(key) and has_words(text)]
    assert same == []


def test_a_text_that_a_language_lacks_shows_in_english(monkeypatch):
    lacking = {
        key: text for key, text in catalogue("fr").items() if not key.startswith(("room.left", "cards.count"))
    }
    monkeypatch.setattr(words, "catalogue", lambda code: lacking if code == "fr" else ENGLISH)
    monkeypatch.setattr(words, "_template", words._template.__wrapped__)

    assert Words("fr")("room.left", who="Ana") == "Ana left."
    assert Words("fr")("cards.count.characters", count=0) == "0 characters"


@pytest.mark.parametrize(
    "fault",
    [r"\b([Dd]e|[Qq]ue) \{(who|whom|name|names|card)\}", r"[^ ][?!:;»]", "«[^ ]", "[’“”\u00a0\u202f]"],
    ids=["a name that might need elision", "no space before a mark", "no space after «", "foreign marks"],
)
def test_french_is_well_set(fault):
    assert [key for key, text in catalogue("fr").items() if re.search(fault, text)] == []


def test_no_page_names_a_key():
    naming = re.compile(r"\b([Pp]ress|Enter|Esc|Tab|Ctrl|[Cc]lick|[Tt]ap)\b|[←→↑↓]")
    assert [
        key for key, text in ENGLISH.items() if naming.search(text) and not key.startswith(OF_A_MEDIUM)
    ] == []


def test_every_key_that_the_source_names_exists():
    assert {function for _, _, function, _ in uses()} == set(KEY_PREFIXES)
    assert [(place, key) for key, place, _, _ in uses() if key not in ENGLISH and key not in PLURALS] == []


def test_the_source_gives_each_text_its_parameters():
    needs, missing = parameters("en"), []
    for key, place, function, call in uses():
        given = {keyword.arg for keyword in call.keywords}
        # What an Event's dictionary or a ** holds can't be read from the call.
        if None not in given and not (function == "Event" and len(call.args) > 1):
            missing += [(place, key, name) for form in needs.get(key, ()) for name in form - given]
    assert missing == []


@pytest.mark.parametrize(("game", "recap"), [("profiler", profiler_recap), ("caractere", caractere_recap)])
def test_the_awards_that_a_game_gives_are_those_with_words_and_an_icon(game, recap):
    source = (ROOT / "engine" / game / "awards.py").read_text("utf-8")
    given = set(re.findall(r'(?<![\["{])(?<!, )"([a-z_]+)"(?![:\]"])', source))
    worded = {key.split(".")[2] for key in ENGLISH if key.startswith(f"{game}.award.")}
    assert given == worded == set(recap.AWARD_ICONS)


@each_language
@pytest.mark.parametrize("option", OPTIONS, ids=lambda option: option.name)
def test_a_setting_has_a_label_and_each_value_a_name_and_a_short_detail(option, language):
    t, key = Words(language), f"setting.{option.name}"
    assert t(f"{key}.label")
    assert len({t(f"{key}.{value}") for value in option.values}) == len(option.values)
    for value in option.values:
        assert 0 < len(t(f"{key}.{value}_detail")) <= 50, value


@each_language
def test_a_preference_has_a_label_and_each_value_a_name(language):
    t = Words(language)
    for name, values in PREFERENCES.items():
        assert t(f"preference.{name}.label")
        # A language goes by its own name, whoever reads it.
        shown = {LANGUAGES[one] if name == "language" else t(f"preference.{name}.{one}") for one in values}
        assert len(shown) == len(values)


@each_language
def test_a_square_has_a_short_label_and_a_lesson_three_steps(language):
    texts = catalogue(language)
    assert max(len(text.format(kind="MELO")) for key, text in texts.items() if ".square." in key) <= 7
    assert {len(Words(language).paragraphs(key)) for key in texts if key.endswith("lesson.steps")} == {3}


@pytest.mark.parametrize(
    ("language", "count", "said"),
    [
        ("en", 0, "0 characters"),
        ("en", 1, "1 character"),
        ("fr", 0, "0 personnage"),
        ("fr", 2, "2 personnages"),
        ("fr", 1_000_000, "1000000 personnages"),
    ],
)
def test_each_language_counts_in_its_own_way(language, count, said):
    assert Words(language)("cards.count.characters", count=count) == said


def test_each_language_lists_in_its_own_way():
    lists = [Words(language).listed("ABC") for language in ("en", "fr", "de", "es")]
    assert lists == ["A, B and C", "A, B et C", "A, B und C", "A, B y C"]


@pytest.mark.parametrize("key", ["cards.count.phrases", "profiler.over.rounds_won", "profiler.over.lost"])
def test_a_french_singular_shows_its_count_where_that_can_be_zero(key):
    assert "0" in Words("fr")(key, count=0, best=5)


@each_language
def test_plain_modes_verbs_are_easy_to_type_and_named_in_its_help(language):
    texts = catalogue(language)
    verbs = [text for key, text in texts.items() if key.startswith("plain.verb.")]
    assert len(set(verbs)) == len(verbs) == 5
    for verb in verbs:
        assert re.fullmatch("[a-z]{2,}", verb)
        assert f"/{verb} " in texts["help.medium.plain"]
    assert set(re.findall(r"/(\w+)", texts["plain.welcome"])) == set(verbs) - {texts["plain.verb.back"]}


@each_translation
def test_every_letter_and_quotation_mark_has_an_ascii_spelling(language):
    symbols = set("".join(ENGLISH.values())) - {"è"}
    assert {char for char in in_ascii("".join(catalogue(language).values())) if not char.isascii()} <= symbols


@each_language
@pytest.mark.parametrize("name", ["{right}", "{left}", "{0.__class__}", "{who}", "{1}", "{", "}}", "%s"])
def test_a_name_that_looks_like_a_placeholder_stays_text(name, language):
    t = Words(language, names={"a": name, "b": "Bea"})
    expected = catalogue(language)["room.joined"].replace("{who}", name)
    assert t("room.joined", who=Who("a")) == expected
    assert t("room.joined", who=(Who("a"),)) == expected
    assert t("room.joined", who=name) == expected
    assert t.listed([name] * 4).count(name) == 4
    assert t.card({language: "{left} / {right}"}, "a", "b") == f"{name} / Bea"
    assert t.card({language: "{left} / {right}"}, "b", "a") == f"Bea / {name}"


@pytest.mark.parametrize(
    ("text", "bare"),
    [('"No"', "No"), ("« Non »", "Non"), ("„Nein“", "Nein"), ('"No", then "yes"', '"No", then "yes"')],
)
def test_a_text_sheds_its_own_quotation_marks_only_if_they_hold_all_of_it(text, bare):
    assert unquoted(text) == bare
