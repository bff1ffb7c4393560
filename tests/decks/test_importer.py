import csv
import io
import os
from pathlib import Path

import pytest

from decks.format.deckfile import load_deck
from decks.importing.importer import import_deck
from decks.source import limits
from decks.source.problems import DeckError

HEADER = ["kind", "text", "text_fr", "choice1", "choice2", "choice3", "choice4", "value", "answer", "tags"]
ROWS = [
    ["characters", "A house cat", "Un chat âgé", "", "", "", "", "", "", "animal"],
    ["phrases", 'Says "later", then; forgets', "", "", "", "", "", "", "", ""],
    ["ego", "Sunday is for", "", "sleep", "people", "chores", "", "2", "", ""],
    ["duo", "One word for {left}?", "", "", "", "", "", "3", "adjective", "pointed, friends"],
]


def sheet(rows=(HEADER, *ROWS), delimiter=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n", **options).writerows(rows)
    return text.getvalue()


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(text, kind=None, name="in.csv", encoding="utf-8", force=True):
        Path(name).write_bytes(text.encode(encoding))
        return import_deck(Path(name), kind, Path("out.toml"), force=force)

    return run


def texts(imported):
    return [card.text[""] for card in imported.cards]


def problems(run, *arguments):
    with pytest.raises(DeckError) as raised:
        run(*arguments)
    assert not Path("out.toml").exists()
    return [str(problem) for problem in raised.value.problems]


def test_a_spreadsheet_becomes_a_deck_with_the_same_cards(run):
    cards = run(sheet()).cards
    cat, phrase, ego, duo = cards
    assert (cat.text, cat.tags) == ({"en": "A house cat", "fr": "Un chat âgé"}, ("animal",))
    assert phrase.text == {"": 'Says "later", then; forgets'}
    assert (ego.value, [choice.text[""] for choice in ego.choices]) == (2, ["sleep", "people", "chores"])
    assert (duo.value, duo.adjective, duo.tags) == (3, True, ("pointed", "friends"))
    assert sorted(load_deck(Path("out.toml")).cards, key=cards.index) == list(cards)


def test_plain_cards_are_written_one_on_each_line(run):
    run("Who naps?\nWho hums?", "melo", "in.txt")
    assert Path("out.toml").read_text().endswith('melo = [\n    "Who naps?",\n    "Who hums?",\n]\n')


VARIATIONS = {
    "semicolons": sheet(delimiter=";"),
    "tabs": sheet(delimiter="\t"),
    "a sep line": "sep=;\n" + sheet(delimiter=";"),
    "crlf": sheet().replace("\n", "\r\n"),
    "everything quoted": sheet(quoting=csv.QUOTE_ALL),
    "spaces around quotes": sheet(quoting=csv.QUOTE_ALL).replace('","', '" ,\u00a0"'),
    "stray spaces": sheet([[f" {cell}\u00a0" for cell in row] for row in (HEADER, *ROWS)]),
    "other headings": sheet().replace("kind,text,text_fr,choice1", "KIND,Text,Text (FR),Choice 1"),
    "singular kinds": sheet().replace("characters", "Character").replace("phrases", "PHRASE"),
    "other numbers": sheet().replace(",2,", ",+2,").replace(",3,", ",3.0,"),
    "a decimal comma": sheet(delimiter=";").replace(";2;", ";2,0;"),
    "empty rows": "\n,,\n" + sheet().replace("\n", "\n,,,\n\n"),
    "empty columns": sheet([["", *row, "", ""] for row in (HEADER, *ROWS)]),
    "short rows": "\n".join(line.rstrip(",") for line in sheet().splitlines()),
    "reordered columns": sheet([row[::-1] for row in (HEADER, *ROWS)]),
    "a title": 'Our "best, worst; cards\n\n' + sheet(delimiter=";"),
    "a repeated header": sheet([HEADER, *ROWS[:2], HEADER, *ROWS[2:]]),
    "a column of notes": sheet([[*HEADER, "Written by"], *([*row, "Ana"] for row in ROWS)]),
    "a line break in a cell": sheet().replace("then; forgets", "then;\nforgets"),
    "more empty rows than the line limit": sheet() + ",,\n" * limits.MAX_LINES,
}


@pytest.mark.parametrize("variation", VARIATIONS)
def test_ordinary_variations_give_the_same_cards(run, variation):
    assert run(VARIATIONS[variation]).cards == run(sheet()).cards


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16", "utf-16-le"])
def test_excels_text_formats_give_the_same_cards(run, encoding):
    assert run(sheet(delimiter="\t"), None, "in.txt", encoding).cards == run(sheet()).cards


def test_whatever_is_left_out_is_named(run):
    notes = run("Our cards\nkind,text,Votes\nmelo,Who?,4").notes
    assert [note.line for note in notes] == [1, 2]
    assert '"Our cards"' in notes[0].message
    assert '"Votes"' in notes[1].message


def test_the_kind_option_fills_in_for_rows_that_name_none(run):
    assert [card.kind for card in run("kind,text\n,Who?\nduo,Whom?", " Melo").cards] == ["melo", "duo"]


@pytest.mark.parametrize(
    ("header", "text"),
    [("text,text_en", {"": "a", "en": "b"}), ("text_id,text_de", {"id": "a", "de": "b"})],
)
def test_any_pair_of_languages_survives_being_written(run, header, text):
    run(f"{header}\na,b", "melo")
    assert load_deck(Path("out.toml")).cards[0].text == text


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("in.txt", 'Text, then "call"\n\n  Text \r\n'),
        ("in.txt", '# Ours\n- Text, then "call"\n- Text'),
        ("in.txt", 'Phrases:\n1. Text, then "call"\n2) Text'),
        ("in.csv", 'Text\nText, then "call"\nText'),
        ("in.csv", 'text;\n"Text, then ""call""";\nText;'),
    ],
)
def test_a_list_gives_one_card_for_each_line(run, name, text):
    assert texts(run(text, "phrase", name)) == ['Text, then "call"', "Text"]


def test_a_saved_column_loses_its_quotes_and_empty_cells(run):
    assert texts(run('"Hums, ""badly""",,\nNaps,,', "phrases")) == ['Hums, "badly"', "Naps"]


def test_a_list_of_ego_cards_has_its_choices_after_bars(run):
    (card,) = run("Sunday is for | sleep | people | chores", "ego", "in.txt").cards
    assert [choice.text[""] for choice in card.choices] == ["sleep", "people", "chores"]


def test_every_bad_row_is_listed_with_the_line_it_starts_on(run):
    text = 'kind,text,valeu\nmelo,"Who\nnaps?"\nmeol,Who hums?\nduo,"Who" sings?\nduo,Who?,9\nmelo,a,1,b'
    found = problems(run, text)
    assert [problem.split(":")[1] for problem in found] == ["1", "4", "5", "6", "7"]
    fixes = ['mean "value"', 'mean "melo"', "quote out of place", "from 1 to 3", "no heading"]
    assert all(fix in problem for fix, problem in zip(fixes, found, strict=True))


@pytest.mark.parametrize(
    ("text", "kind", "expected"),
    [
        ("Who naps?", None, "--kind"),
        ("Who naps?", "mello", 'did you mean "melo"'),
        ("kind,text", None, "has no cards"),
        ("text,value\nWho?,1", None, 'no "kind" column'),
        ("kind,value\nmelo,1", None, 'no "text" column'),
        ("kind,txet\nmelo,Who?", None, 'did you mean "text"'),
        ("kind,text,French\nmelo,Who?,Qui ?", None, 'did you mean "text_fr"'),
        ("kind,text,choice5\nmelo,Who?,", None, "choice1 to choice4"),
        ("kind,text,Text\nmelo,a,b", None, "there twice"),
        ("melo,Who?\nkind,text\nmelo,Why?", None, "above the header"),
        ("kind,text\n,Who?", None, "has no kind"),
        ("kind,text\nmelo,", None, "text is missing"),
        ("kind,text\nmelo,#NAME?", None, "spreadsheet's error"),
        ("kind,text,choice1\nmelo,Who?,me", None, "only for ego"),
        ('kind,text\nmelo,"Who?\nmelo,Why?', None, "quote out of place"),
        ('kind,text\nmelo,"Who?\nmelo,Why?"\nmelo,How?', None, "runs on into the next"),
        ("kind,text\nmelo," + "a" * 200_000, None, "length limit"),
        ("melo,Who?\nduo,Whom?", "melo", "add a header"),
        ("Sunday is for", "ego", "needs its choices"),
        ("".join(f"a{n}\n" for n in range(limits.MAX_CARDS + 1)), "melo", "limit of 20,000 cards"),
        ("a\n" * (limits.MAX_LINES + 1), "melo", "limit of 100,000 lines"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_gets_one_message_and_nothing_is_written(run, text, kind, expected):
    (message,) = problems(run, text, kind)
    assert expected in message


def test_a_failed_write_leaves_the_old_deck_and_no_draft(run, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    Path("out.toml").write_text("old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(DeckError, match="No space left"):
        run(sheet())
    assert Path("out.toml").read_text() == "old"
    assert sorted(path.name for path in Path().iterdir()) == ["in.csv", "out.toml"]


def test_the_source_is_never_overwritten_even_through_a_link(run):
    Path("out.toml").symlink_to("in.csv")
    with pytest.raises(DeckError, match="is the file being imported"):
        run(sheet())
    assert Path("in.csv").read_text("utf-8") == sheet()


@pytest.fixture(params=["with hard links", "without"])
def any_disk(request, monkeypatch):
    def unsupported(*_):
        raise PermissionError(1, "Operation not permitted")

    if request.param == "without":
        monkeypatch.setattr("os.link", unsupported)


def test_a_deck_that_exists_is_replaced_only_by_force(run, any_disk):
    run("Who naps?", "melo", force=False)
    edited = Path("out.toml").read_text() + "# Edited\n"
    Path("out.toml").write_text(edited)
    with pytest.raises(DeckError, match=r"exists already; .* --force"):
        run("Who hums?", "melo", force=False)
    assert Path("out.toml").read_text() == edited
    assert sorted(path.name for path in Path().iterdir()) == ["in.csv", "out.toml"]
    run("Who hums?", "melo", force=True)
    assert texts(load_deck(Path("out.toml"))) == ["Who hums?"]


def test_a_deck_that_appears_during_the_import_is_kept(run, any_disk, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: Path("out.toml").write_text("theirs"))
    with pytest.raises(DeckError, match="exists already"):
        run(sheet(), force=False)
    assert Path("out.toml").read_text() == "theirs"


def test_a_deck_behind_a_link_is_kept_too(run):
    Path("edited.toml").write_text("theirs")
    os.symlink("edited.toml", "out.toml")
    with pytest.raises(DeckError, match="exists already"):
        run(sheet(), force=False)
    assert Path("edited.toml").read_text() == "theirs"
