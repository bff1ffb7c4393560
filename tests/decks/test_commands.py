import io
import json

from decks.library import load_library
from server.cli.commands.decks import check, import_file, list_decks


def write(path, text):
    path.write_text(text, "utf-8")
    return path


def test_the_json_list_stays_valid_beside_a_broken_file(tmp_path, capsys):
    write(tmp_path / "a.toml", 'name = { fr = "Chez nous" }\nmelo = [{ fr = "Qui ?" }, "Who?"]')
    write(tmp_path / "b.toml", "melo = [")
    assert list_decks(load_library(tmp_path), as_json=True) == 0
    out, err = capsys.readouterr()
    counts = {"characters": 0, "phrases": 0, "ego": 0, "melo": 2, "duo": 0}
    assert json.loads(out)[-1] == {"name": "Chez nous", "languages": ["fr"], "counts": counts}
    assert "b.toml:1: " in err


def test_the_list_prints_on_a_terminal_that_only_has_ascii(tmp_path, monkeypatch):
    write(tmp_path / "a.toml", 'name = "Café"\nphrases = ["Hums"]')
    terminal = io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True)
    monkeypatch.setattr("sys.stdout", terminal)
    assert list_decks(load_library(tmp_path), as_json=False) == 0
    assert terminal.buffer.getvalue().endswith(b"Caf\\xe9 (a): 1 phrase\n")


def test_check_goes_through_every_file_and_fails_if_any_is_wrong(tmp_path, capsys):
    good, bad = write(tmp_path / "a.toml", 'melo = ["Who?"]'), write(tmp_path / "b.toml", '\nmeol = ["Who?"]')
    assert check([bad, tmp_path / "absent.toml", good]) == 1
    out, err = capsys.readouterr()
    assert out == f"{good}: ok, 1 melo\n"
    assert f"{bad}:2: unknown key" in err
    assert "absent.toml:1: no such file" in err


def test_an_imported_deck_passes_check_and_its_title_is_mentioned(tmp_path, capsys):
    output = tmp_path / "decks" / "ours.toml"
    assert import_file(write(tmp_path / "in.csv", "Ours\nkind,text\nmelo,Who?"), None, output) == 0
    assert 'in.csv:1: left out the title "Ours"' in capsys.readouterr().err
    assert check([output]) == 0


def test_importing_into_a_folder_fails_with_a_message(tmp_path, capsys):
    assert import_file(write(tmp_path / "in.txt", "Who?"), "melo", tmp_path) == 1
    assert "name a file" in capsys.readouterr().err


def test_an_import_ends_with_its_first_cards_and_what_it_left_out(tmp_path, capsys):
    source = write(tmp_path / "in.txt", "# Ours\n" + "".join(f"Who is {n}?\n" for n in (*range(7), 0, 1)))
    assert import_file(source, "melo", tmp_path / "out.toml") == 0
    shown = [f"  Who is {n}?" for n in range(5)]
    assert capsys.readouterr().out.splitlines()[1:] == [
        *shown,
        "  ... and 2 more",
        "Read as ASCII",
        "Left out: 1 title, 2 repeats",
    ]


def test_an_import_names_the_encoding_and_shows_cards_with_accents_first(tmp_path, capsys):
    source = tmp_path / "in.txt"
    source.write_text("".join(f"Soused {n}\n" for n in range(9)) + "Leoš Janáček\nVěra Čáslavská", "cp1250")
    assert import_file(source, "characters", tmp_path / "out.toml") == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[1:4] == ["  Leoš Janáček", "  Věra Čáslavská", "  Soused 0"]
    assert lines[-1].startswith("Read as Windows-1250; ")


def test_the_advice_on_unsure_accents_works(tmp_path, capsys):
    source, output = tmp_path / "in.txt", tmp_path / "out.toml"
    source.write_text("A tired baker\nThe woman next door\nBeyoncé", "mac-roman")
    assert import_file(source, "characters", output) == 1
    assert not output.exists()
    message = capsys.readouterr().err
    assert "in.txt:3: is not in UTF-8" in message
    assert '"Beyoncé" in Mac-Roman' in message
    assert "--encoding" in message
    assert import_file(source, "characters", output, encoding="Mac-Roman") == 0
    assert "Beyoncé" in output.read_text("utf-8")
