import re
from pathlib import Path

from server.cli.commands.decks import check, import_file

MANUAL = (Path(__file__).parents[2] / "docs" / "decks.md").read_text("utf-8")


def examples(language, folder):
    for index, text in enumerate(re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)):
        path = folder / f"{index}.{language}"
        path.write_text(text, "utf-8")
        yield path


def test_the_manuals_decks_pass_check(tmp_path):
    assert [check([path]) for path in examples("toml", tmp_path)] == [0, 0]


def test_the_manuals_spreadsheet_imports(tmp_path):
    assert [import_file(path, None, tmp_path / "out.toml") for path in examples("csv", tmp_path)] == [0]
