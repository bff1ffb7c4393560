"""Where a file is unclear the import asks, and doing what it says gives the right cards."""

import json
import re
import shlex

import pytest

from decks.source.problems import DeckError
from tests.decks.test_workbook import xlsx

NAMES = ["Mother Goose", "Puck", "A tired baker"]
HALVES = [("nap in a hammock", "nap on a train"), ("hum all day", "whistle all day")]
DILEMMAS = [f"{one} / {other}?" for one, other in HALVES]
LONG = "Which of the people from the stories would you invite"


def rows(template, items=HALVES):
    return "".join(template.format(*item) + "\n" for item in items)


def answers(message):
    """What the message offers for --column, as a shell would pass it on."""
    offered = re.split(r"--column (?:and one of: )?", message)[-1]
    return shlex.split(re.sub(r' \((?:"[^"]*"|all)\)|, or in words.*|,(?= ["\d])', "", offered))


# The file, its kind, which of the answers to take at each question, and the cards.
ASKED = {
    "options.csv": ("Première option;Deuxième option\n" + rows("{};{}"), "melo", [0], DILEMMAS),
    "numbered.csv": ("choice1,choice2\n" + rows("{},{}"), "melo", [0], DILEMMAS),
    "sides.csv": ("Gauche;Droite\n" + rows("{};{}"), "duo", [0], DILEMMAS),
    "no header.tsv": (rows("{}\t{}"), "melo", [0], DILEMMAS),
    "one question.csv": ("Question,A,B\n" + rows("Which is better?,{},{}"), "melo", [0], DILEMMAS),
    "sides.json": (
        json.dumps({"options": [{"left": a, "right": b} for a, b in HALVES]}),
        "melo",
        [0],
        DILEMMAS,
    ),
    "votes.json": (
        json.dumps([{"optionOne": {"text": a, "votes": []}, "optionTwo": {"text": b}} for a, b in HALVES]),
        "melo",
        [0],
        DILEMMAS,
    ),
    "intro.json": ('{"Questions": ["Who naps?"], "Intro": ["Are you ready?"]}', "melo", [1], ["Who naps?"]),
    "letters.json": ('{"A": ["Ada"], "H": ["Heidi"]}', "characters", [0], ["Ada", "Heidi"]),
    "pairs.json": (json.dumps(HALVES), "melo", [0], DILEMMAS),
    "arrays.json": (json.dumps([{"id": 1, "options": pair} for pair in HALVES]), "melo", [0], DILEMMAS),
    "groups.yaml": ("tales:\n  old: [Mother Goose, Puck]\n  new: [A tired baker]", "characters", [0], NAMES),
    "props.json": (json.dumps({"props": ["A wand"], "folk": NAMES}), "characters", [2], NAMES),
    "planets.json": (
        json.dumps({"heroes": [{"name": name} for name in NAMES], "planets": [{"name": "Mars"}]}),
        "characters",
        [1],
        NAMES,
    ),
    "dares.json": (
        json.dumps({"truth": ["Who naps?"], "dare": ["Sing a song", "Hop on one leg", "Tell a joke"]}),
        "melo",
        [1],
        ["Who naps?"],
    ),
    "levels.json": (
        json.dumps({str(n): [{"id": "x", "name": name}] for n, name in enumerate(NAMES, 1)}),
        "characters",
        [1],
        NAMES[:1],
    ),
    "languages.yaml": (
        "en: {a: [Puck], b: [Fox]}\nfr: {a: [Lutin], b: [Renard]}",
        "characters",
        [2],
        ["Lutin"],
    ),
    "sections.md": (f"# Ours\n## {LONG}\n- Puck\n## {LONG} too\n- Fox", "characters", [2], ["Fox"]),
    "untitled.md": ("- Puck\n# Props\n- A wand", "characters", [1], ["Puck"]),
    "manual.md": ("# Tool\n```\nmake\n```\n## Cast\n- Puck\n## License\n- MIT", "characters", [0], ["Puck"]),
    "table.md": ("| x1 | x2 |\n|---|---|\n| Puck | The wood |", "characters", [0], ["Puck"]),
    "long headings.csv": (f"Timestamp,{LONG}?,{LONG} too?\n2031-01-01,Puck,Fox", "characters", [1], ["Fox"]),
    "same heading.csv": ("name,name\nPuck,Fox", "characters", [1], ["Fox"]),
    "described.csv": (
        rows("{},Seen in {} by a few", zip(NAMES, "ABC", strict=True)),
        "characters",
        [0],
        NAMES,
    ),
    "jargon.txt": (
        "Says --force\nNames it final_v2\nNaps",
        "phrases",
        [0],
        ["Says --force", "Names it final_v2", "Naps"],
    ),
    "sheets.xlsx": (
        xlsx({"Props": [["A wand"]], "Name": [["Name", "Character"], ["Jo", "Puck"]]}),
        "characters",
        [2, 1],
        ["Puck"],
    ),
}


@pytest.mark.parametrize("name", ASKED)
def test_following_each_question_gives_the_cards(refusal, texts, name):
    content, kind, picks, cards = ASKED[name]
    columns = []
    for pick in picks:
        columns.append(answers(refusal(name, content, kind, columns=columns))[pick])
    assert texts(name, content, kind, columns=columns) == cards


@pytest.mark.parametrize("name", [name for name in ASKED if not name.endswith(".xlsx")])
def test_every_answer_on_offer_is_understood(refusal, texts, name):
    content, kind, *_ = ASKED[name]
    for answer in answers(refusal(name, content, kind)):
        assert texts(name, content, kind, columns=[answer])


def test_two_options_can_be_joined_in_words_of_ones_own(texts):
    columns = ["Who would {Gauche}, and not {Droite}, with {left}?"]
    first, _ = texts("in.csv", ASKED["sides.csv"][0], columns=columns)
    assert first == "Who would nap in a hammock, and not nap on a train, with {left}?"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("in.json", '{"Start": ["Pass the phone to your left."], "Round one": ["Who naps?"]}'),
        ("in.md", "# Round one\n- Who naps?\n# How to play\n- Pass the phone to your left."),
    ],
)
def test_an_introduction_is_left_out_and_can_be_chosen(imported, texts, name, content):
    result = imported(name, content)
    assert [card.text[""] for card in result.cards] == ["Who naps?"]
    (left_out,) = (note.text for note in result.notes if "--column can choose it" in note.message)
    assert texts(name, content, columns=[left_out]) == ["Pass the phone to your left."]


def test_a_column_that_is_not_there_is_answered_with_those_that_are(refusal, texts):
    content = "id,question\n1,Who naps?"
    message = refusal("in.csv", content, columns=["questoin"])
    assert "one more" not in message
    assert texts("in.csv", content, columns=[answers(message)[1]]) == ["Who naps?"]


@pytest.mark.parametrize("columns", [["1", "2"], ["2", "1"]])
def test_numbered_keys_give_every_card_though_some_objects_have_more_keys(texts, columns):
    cards = {"2": {"1": "Naps", "2": "Hums", "level": "easy"}, "40": {"1": "Knits", "2": "Jogs"}}
    found = texts("in.json", json.dumps({"deck": cards}), "phrases", columns=columns)
    assert sorted(found) == ["Hums", "Jogs", "Knits", "Naps"]


@pytest.mark.parametrize(
    ("kind", "cards"),
    [
        ("characters", ["puck", "mother goose", "merlin", "heidi"]),
        ("characters", ["puck", "merlin", "heidi"]),
        ("phrases", ["naps at noon", "hums", "knits on the bus"]),
    ],
)
def test_a_list_on_one_line_is_split_whatever_its_case(texts, kind, cards):
    assert texts("in.csv", ",".join(cards), kind) == cards


def test_a_header_alone_is_not_a_list_on_one_line(refusal):
    assert "has no cards" in refusal("in.csv", "name,age,city", "characters")


def test_a_misspelt_column_in_a_pattern_is_named(refusal):
    assert 'no column "Droit"' in refusal("in.csv", ASKED["sides.csv"][0], columns=["{Gauche} ou {Droit} ?"])


def test_a_dilemmas_options_may_have_any_heading(texts):
    assert texts("in.csv", "question,red,blue\nWould you rather,nap,hum") == ["Would you rather nap or hum?"]


# The file, the advice, and the file as the advice would have it.
MENDED = {
    "quotes": ("id,question\n1,Who naps, ever?", "put quotes around", 'id,question\n1,"Who naps, ever?"'),
    "more cells": (
        'id,question\n1,"Who naps, ever?",Jo',
        "as many cells",
        'id,question,\n1,"Who naps, ever?",Jo',
    ),
    "a header": ('melo,"Who naps, ever?"', 'with "text" above', 'kind,text\nmelo,"Who naps, ever?"'),
    "a heading": (
        'text,id\n"Who naps, ever?",a,Jo',
        "name that column",
        'text,id,notes\n"Who naps, ever?",a,Jo',
    ),
    "a hash": ('text,valve\n"Who naps, ever?",a', "put # before", 'text,#valve\n"Who naps, ever?",a'),
    "a quote": ('text,id\n"Who" naps,a', "put the whole cell in quotes", 'text,id\n"Who naps, ever?",a'),
    "a row above": ("melo,Who?\nkind,text", "move it below", 'kind,text\nmelo,"Who naps, ever?"'),
}


@pytest.mark.parametrize("name", MENDED)
def test_a_file_mended_as_advised_imports(texts, name):
    before, advice, after = MENDED[name]
    with pytest.raises(DeckError, match=advice):
        texts("in.csv", before)
    assert texts("in.csv", after) == ["Who naps, ever?"]


@pytest.mark.parametrize(
    ("name", "content"),
    [("in.txt", "Who naps?"), ("in.csv", "text\nWho naps?"), ("in.json", '{"a": ["Who naps?"], "b": ["x"]}')],
)
def test_a_missing_kind_is_asked_for_first(refusal, texts, name, content):
    assert "--kind and one of: characters, phrases, ego, melo, duo" in refusal(name, content, None)
    assert texts(name, content, "melo") == ["Who naps?"]


@pytest.mark.parametrize("columns", [[], ["1"]])
def test_a_first_row_that_may_be_a_header_in_unknown_words_is_asked_about(refusal, columns):
    message = refusal("in.csv", "Postava,Země\nPuck,Anglie\nKrtek,Česko", "characters", columns=columns)
    assert 'whether "Postava, Země" is a header; add --header if it is one, or --no-header' in message


@pytest.mark.parametrize(
    ("content", "options", "cards"),
    [
        ("Postava,Země\nPuck,Anglie\nKrtek,Česko", {"header": True, "columns": ["1"]}, ["Puck", "Krtek"]),
        ("Postava,Země\nPuck,Anglie\nKrtek,Česko", {"columns": ["Postava"]}, ["Puck", "Krtek"]),
        ("Puck,Anglie\nKrtek,Česko", {"header": False, "columns": ["1"]}, ["Puck", "Krtek"]),
        ("Puck,Anglie\nAlice,Anglie", {"columns": ["1"]}, ["Puck", "Alice"]),
        ("Postava\nPuck\nKrtek", {"header": True}, ["Puck", "Krtek"]),
        ("Hero,Cape\nPuck,Leaf", {"header": False, "columns": ["1"]}, ["Hero", "Puck"]),
    ],
)
def test_the_first_row_is_what_its_owner_or_the_rows_below_say(texts, content, options, cards):
    assert texts("in.csv", content, "characters", **options) == cards
