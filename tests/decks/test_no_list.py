"""Files that hold no list are refused, and a list in doubt is asked about."""

import pytest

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
    assert len(result.cards) == 4


@pytest.mark.parametrize(
    ("content", "wrong", "right"),
    [
        ("Puck\nOberon\nTitania", "melo", "characters"),
        ("Who naps?\nWho hums?\nWho is late?", "characters", "melo"),
    ],
)
def test_a_list_of_another_kind_stops_the_import_unless_confirmed(refusal, texts, content, wrong, right):
    assert "another --kind" in refusal("in.txt", content, wrong)
    assert (
        texts("in.txt", content, right)
        == texts("in.txt", content, wrong, columns=["*"])
        == content.split("\n")
    )
