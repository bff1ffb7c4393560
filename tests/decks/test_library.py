import os

from decks.library import load_library


def write(path, text='melo = [{ id = "1", text = "Who?" }]'):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path


def own(library):
    return [deck for deck in library.decks if not deck.builtin]


def test_built_ins_come_first_then_the_folder_in_order_then_the_extras(tmp_path):
    for name in ("B.TOML", "a.toml", "notes.txt", "._a.toml"):
        write(tmp_path / "decks" / name)
    library = load_library(tmp_path / "decks", [write(tmp_path / "0.toml")])
    assert [deck.id for deck in library.decks] == ["builtin/profiler", "builtin/caractere", "a", "B", "0"]
    assert [deck.builtin for deck in library.decks] == [True, True, False, False, False]


def test_a_missing_folder_is_no_problem(tmp_path):
    assert load_library(tmp_path / "absent") == load_library(None)


def test_a_folder_that_is_a_file_is_reported(tmp_path):
    assert "can't be listed" in load_library(write(tmp_path / "decks")).problems[-1].message


def test_broken_and_missing_files_are_reported_and_skipped(tmp_path):
    write(tmp_path / "broken.toml", "melo = [")
    write(tmp_path / "good.toml")
    os.mkfifo(tmp_path / "pipe.toml")
    library = load_library(tmp_path, [tmp_path / "absent.toml"])
    assert [deck.id for deck in own(library)] == ["good"]
    assert [problem.file for problem in library.problems] == [
        str(tmp_path / f"{name}.toml") for name in ("broken", "pipe", "absent")
    ]


def test_files_of_one_name_share_neither_deck_ids_nor_card_ids(tmp_path):
    first, second = own(load_library(None, [write(tmp_path / side / "ours.toml") for side in "ab"]))
    assert first.id != second.id
    assert first.cards[0].id != second.cards[0].id


def test_a_file_that_is_named_twice_loads_once(tmp_path):
    assert len(own(load_library(tmp_path, [write(tmp_path / "ours.toml")]))) == 1


def test_the_built_in_decks_are_read_once_in_a_process():
    assert load_library(None).decks[0] is load_library(None).decks[0]
