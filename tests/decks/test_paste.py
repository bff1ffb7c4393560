from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from decks.format.deckfile import parse_deck
from decks.format.writer import to_toml
from decks.importing.paste import MAX_PASTE, MAX_PASTED_LINES, read_paste
from engine.cards import KINDS, MAX_TEXT, Card, Choice, card_id
from engine.text import clean


def outcome(text, kind="melo"):
    pasted = read_paste(text, kind)
    return [card.text[""] for card in pasted.cards], [(item.line, item.reason) for item in pasted.left_out]


def own(kind, text, choices=(), adjective=False):
    choices = tuple(Choice({"": choice}) for choice in choices)
    return Card(card_id(kind, {"": text}, choices), kind, {"": text}, choices=choices, adjective=adjective)


def test_each_pasted_line_is_a_card_or_has_its_reason():
    text = f"Question\r\n- Who naps?\r- WHO NAPS?\n- {'Who ' * 60}?\n"
    text += "https://example.org\n- Who is {lefy}?\n- Who hums?"
    reasons = [(1, "title"), (3, "repeat"), (4, "too_long"), (5, "not_a_card"), (6, "unreadable")]
    assert outcome(text) == (["Who naps?", "Who hums?"], reasons)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("id\tQuestion\n1\tWho naps?", (["Who naps?"], [(1, "column")])),
        ("1\tWho naps?\n2\tWho hums?", (["Who naps?", "Who hums?"], [(1, "column")])),
        ("kind\ttext\nmelo\tWho naps?\nduo\tWhom?", (["Who naps?"], [(3, "other_kind")])),
        ("Who naps?\tWho hums?", ([], [(1, "which_column")])),
        ('["Who naps?", ', ([], [(1, "unreadable")])),
        (
            'Who naps?\n"Who hums\nat night?"\nWho sings?',
            (["Who naps?", "Who hums at night?", "Who sings?"], []),
        ),
    ],
)
def test_a_spreadsheets_cells_go_through_the_same_reader(text, expected):
    assert outcome(text) == expected


def test_pasted_ego_rows_need_three_or_four_different_choices():
    pasted = read_paste("Tea?\thot\ticed\tnever\nCake?\nPie? | a | b\nJam? | é | e | o", "ego")
    assert pasted.cards == (own("ego", "Tea?", ["hot", "iced", "never"]),)
    assert [(item.text, item.reason) for item in pasted.left_out] == [
        (text, "choices") for text in ("Cake?", "Pie?", "Jam?")
    ]


def test_a_long_paste_is_read_up_to_the_limit_and_no_line_is_cut():
    cards, left_out = outcome("".join(f"Who is number {n}?\n" for n in range(900)))
    assert (len(cards), left_out) == (MAX_PASTED_LINES, [(MAX_PASTED_LINES + 1, "too_much")])
    assert outcome("Who naps?\n" + "a" * MAX_PASTE) == (["Who naps?"], [(2, "too_much")])


PIECES = [
    *'\n\n\t,;|"[]{}#*-: \x00\x1b\ud800é?\\',
    "text",
    "kind",
    "melo",
    "question",
    "1. ",
    "{left}",
    "](#a)",
    "Who",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(TEXTS, st.sampled_from(KINDS))
def test_any_paste_gives_only_cards_that_a_room_can_hold(text, kind):
    for card in read_paste(text, kind).cards:
        assert card.kind == kind
        assert 0 < len(card.text[""]) <= MAX_TEXT
        assert card.text[""] == clean(card.text[""])


def test_a_rooms_cards_come_back_the_same_from_their_deck_file():
    cards = (
        own("characters", 'A "quoted" \\ 🦊 # ]'),
        own("phrases", "{lift} " + "a" * 193),
        own("ego", "Tea with {left}?", ["{{rihgt}}", "{{night}}", "{gauche}"]),
        own("duo", "One word for {right}?", adjective=True),
    )
    deck = parse_deck(to_toml(cards, 'Room "OAK"'), Path("oak.toml"))
    assert deck.name == {"": 'Room "OAK"'}
    assert sorted(deck.cards, key=cards.index) == list(cards)


def test_a_paste_that_is_cut_in_its_blank_end_keeps_its_last_card():
    assert outcome("Who naps?\n" + " " * MAX_PASTE) == (["Who naps?"], [(2, "too_much")])
