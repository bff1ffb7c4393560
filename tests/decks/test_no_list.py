"""Files that hold no list are refused, and a list in doubt says so."""

import pytest

from server.cli.commands.decks import import_file

PROSE = (
    "The shed may be borrowed by any member who has paid for the year and\n"
    "who returns the key by dusk. Tools that are left out in the rain will be\n"
    "sold at the summer fair.\n"
)
MANUAL = "# Sorter\nIt sorts.\n\n- Quick\n- Small\n- Has no ads\n## Installation\nRun the installer."
NO_LISTS = {
    "rules.txt": (PROSE, "running text"),
    "settings.txt": ("[shed]\nkeys = 2\nowner = jo", "holds codes"),
    "versions.txt": ("spade==2.0\nrake>=1\nhoe", "holds codes"),
    "shed.log": ("2020-01-01 10:00 opened\n2020-01-01 11:00 shut", "holds codes"),
    "program.txt": ("import shed\nshed.open(key)\nreturn key", "holds codes"),
    "services.yml": ("shed:\n  ports: ['80:80']\n  environment: [KEYS=2]", "which list"),
    "changes.txt": ("Fixed open_shed\nAdded --force\nQuicker", "a program's"),
    "download.txt": ("404: Not Found", "error page"),
    "download.json": ('{"message": "Gone away", "status": "410"}', "can't tell"),
    "manual.md": (MANUAL, "which section"),
    "faq.md": ("# Shed\nAll about it.\n## FAQ\n### Where is it?\nHere.\n### Is it dry?\nNo.", "has no cards"),
}


@pytest.mark.parametrize("kind", ["characters", "phrases", "melo"])
@pytest.mark.parametrize("name", NO_LISTS)
def test_a_file_that_is_no_list_is_refused_as_any_kind(refusal, name, kind):
    content, expected = NO_LISTS[name]
    assert expected in refusal(name, content, kind)


def test_a_manuals_list_can_still_be_chosen(texts):
    assert texts("in.md", MANUAL, "phrases", columns=["sorter"]) == ["Quick", "Small", "Has no ads"]


def test_long_lines_typed_without_capitals_are_not_taken_for_prose(imported):
    content = "".join(f"takes {n} hours to choose a sandwich and then regrets it\n" for n in range(2, 6))
    result = imported("in.txt", content, "phrases")
    assert (len(result.cards), result.doubts) == (4, ())


@pytest.mark.parametrize(
    ("content", "kind", "expected"),
    [
        ("Puck\nOberon\nTitania", "melo", "reads as a question"),
        ("Who naps?\nWho hums?\nWho is late?", "characters", "read as names"),
        ("Which is better?\n" * 3, "melo", "repeats"),
    ],
)
def test_a_doubtful_list_ends_with_a_warning(tmp_path, capsys, content, kind, expected):
    source = tmp_path / "in.txt"
    source.write_text(content + "\nhttps://example.org")
    assert import_file(source, kind, tmp_path / "out.toml") == 0
    assert expected in capsys.readouterr().err.splitlines()[-1]
