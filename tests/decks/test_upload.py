import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from decks.format.writer import to_toml
from decks.importing import upload
from decks.importing.paste import MAX_PASTED_LINES, LeftOut, read_paste
from decks.importing.upload import Question, Refused, read_upload
from decks.source import isolated, limits
from tests.decks.test_paste import own
from tests.decks.test_workbook import styled, xlsx

DECK = """name = "Ours"
characters = [{ en = "A gnome", fr = "Un nain" }]
[[phrases]]
text = "Naps"
ratings = { "Someone in another deck" = 2 }
[[ego]]
text = "Tea?"
choices = ["hot"]
"""


@pytest.fixture
def in_process(monkeypatch):
    """For speed, where the process is not the point."""
    monkeypatch.setattr(isolated, "_is_isolated", True)


def texts(result):
    return [(card.kind, card.text[""]) for card in result.cards]


def test_an_upload_asks_for_the_kind_then_the_sheet_then_the_column():
    book = xlsx({"Props": [["A wand"]], "Cast": [["Name", "Character"], ["Jo", "Puck"]]})
    asked = read_upload("ours.xlsx", book, None)
    assert (asked.topic, asked.options[0].answer) == ("kind", "characters")
    asked = read_upload("ours.xlsx", book, "characters")
    assert (asked.topic, [option.name for option in asked.options]) == ("list", ["*", "Props", "Cast"])
    asked = read_upload("ours.xlsx", book, "characters", asked.options[2].answer)
    assert (asked.topic, [option[1:] for option in asked.options]) == (
        "column",
        [("Name", "Jo"), ("Character", "Puck")],
    )
    assert texts(read_upload("ours.xlsx", book, "characters", asked.options[1].answer)) == [
        ("characters", "Puck")
    ]


@pytest.mark.parametrize(
    ("content", "kind", "topic", "first"),
    [
        ("Option A,Option B\nnap,hum", "melo", "options", "nap / hum?"),
        ("a = 1\nb = 2", "phrases", "confirm", "a = 1"),
    ],
)
def test_a_question_with_one_option_shows_what_it_would_give(in_process, content, kind, topic, first):
    asked = read_upload("ours.csv", content.encode(), kind)
    assert isinstance(asked, Question)
    (option,) = asked.options
    assert (asked.topic, option.example) == (topic, first)
    assert texts(read_upload("ours.csv", content.encode(), kind, option.answer))[0] == (kind, first)


@pytest.mark.parametrize("name", ["ours.toml", "OURS.TOML", "ours.toml.txt", ""])
def test_a_deck_gives_its_sound_cards_of_every_kind_in_the_readers_language(in_process, name):
    result = read_upload(name, DECK.encode("utf-16"), None, language="fr")
    assert texts(result) == [("characters", "Un nain"), ("phrases", "Naps")]
    assert result.left_out == (LeftOut(6, "Tea?", "choices"),)


@pytest.mark.parametrize("wrapping", ["{}", "```toml\n{}```"])
def test_a_full_rooms_download_can_be_pasted_back(wrapping):
    cards = (own("melo", "Who naps?"), *(own("ego", f"Tea {n}?", ["a", "b", "c"]) for n in range(199)))
    pasted = read_paste(wrapping.format(to_toml(cards)), "characters")
    assert (pasted.cards, pasted.left_out) == (cards, ())


def test_a_faulty_row_costs_only_itself(in_process):
    result = read_upload("ours.csv", b"id,question\n1,Who naps?\n2,Who hums, badly?", "melo")
    assert texts(result) == [("melo", "Who naps?")]
    assert LeftOut(3, "2,Who hums, badly?", "unreadable") in result.left_out
    book = xlsx({"One": [["text"], [styled(48000)], ["Puck"]]}, formats=["d mmm"])
    result = read_upload("ours.xlsx", book, "characters")
    assert (texts(result), result.left_out) == ([("characters", "Puck")], (LeftOut(2, "A2", "formatted"),))


def test_a_long_list_gives_its_start_and_says_so(in_process):
    result = read_upload("ours.txt", "".join(f"Who is {n}?\n" for n in range(900)).encode(), "melo")
    assert len(result.cards) == MAX_PASTED_LINES
    assert result.left_out == (LeftOut(501, "Who is 500?", "too_much"),)


REFUSED = {
    "empty.txt": (b"", Refused("no_cards")),
    "letter.pdf": (b"%PDF-1.7", Refused("not_a_list")),
    "page.html": (b"<li>Who?", Refused("not_a_list")),
    "cut.xlsx": (b"PK\x03\x04", Refused("not_a_list")),
    "broken.json": (b'["a",\n"b" "c"]', Refused("broken", 2)),
    "broken.toml": (b'\nmelo = ["Who?', Refused("broken", 2)),
    "large.txt": (b"a" * (limits.MAX_BYTES + 1), Refused("too_large")),
    "long.txt": (b"a\n" * (limits.MAX_LINES + 1), Refused("too_large")),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_is_a_code_and_a_line(in_process, name):
    data, refused = REFUSED[name]
    assert read_upload(name, data, "melo") == refused


def test_a_file_that_takes_too_much_memory_or_time_is_refused(monkeypatch):
    corner = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
    assert read_upload("ours.xlsx", xlsx({"One": [["Who?"]]}, corner), "melo") == Refused("too_large")
    monkeypatch.setattr(isolated, "MAX_ISOLATED_SECONDS", 0)
    assert read_upload("ours.txt", b"Who?", "melo") == Refused("too_large")


def test_only_two_uploads_are_read_at_once(monkeypatch):
    started, finish = threading.Barrier(3), threading.Barrier(3)
    monkeypatch.setattr(upload, "run_isolated", lambda *_: (started.wait(30), finish.wait(30)))
    with ThreadPoolExecutor() as pool:
        for _ in range(2):
            pool.submit(read_upload, "ours.txt", b"Who?", "melo")
        started.wait(30)
        assert read_upload("ours.txt", b"Who?", "melo") == Refused("busy")
        finish.wait(30)
    monkeypatch.setattr(upload, "run_isolated", lambda *_: "read")
    assert read_upload("ours.txt", b"Who?", "melo") == "read"


def test_questions_come_to_an_end(in_process):
    assert read_upload("ours.csv", b"id,question\n1,Who?", "melo", "gone") == Refused("broken")
    assert read_upload("ours.json", b'[{"kind": "melo"}]', "melo") == Refused("no_cards")
    untitled = b"# \n- Puck\n# Props\n- A wand"
    answer = read_upload("ours.md", untitled, "characters").options[1].answer
    assert texts(read_upload("ours.md", untitled, "characters", answer)) == [("characters", "Puck")]


def test_an_upload_asks_for_the_spelling_then_the_header_then_the_column(in_process):
    data, answer = "Who is it,Sung where\nBeyoncé,Houston\nPuck,The wood".encode("mac-roman"), ""
    for topic, right in (("encoding", "Beyoncé"), ("header", "yes"), ("column", "Who is it")):
        asked = read_upload("ours.csv", data, "characters", answer)
        assert asked.topic == topic
        answer = next(option.answer for option in asked.options if right in option[1:])
    found = read_upload("ours.csv", data, "characters", answer)
    assert texts(found) == [("characters", "Beyoncé"), ("characters", "Puck")]
