import pytest

from decks.library import load_builtin

PROFILER = 'name = "Folk"\ncharacters = [{ id = "00aa", text = "A gnome", about = "Fishes." }]'
CARACTERE = """melo = [{ id = "nap", text = { en = "Who naps?", fr = "Qui dort ?" } }]
ego = [{ id = "tea", text = "Tea?", choices = ["hot", "iced", "never"] }]"""


@pytest.fixture
def load(tmp_path):
    (tmp_path / "profiler.toml").write_text(PROFILER)
    (tmp_path / "caractere.toml").write_text(CARACTERE)
    (tmp_path / "wordings").mkdir()

    def load(**languages):
        for language, text in languages.items():
            (tmp_path / "wordings" / f"{language}.toml").write_text(text, "utf-8")
        library = load_builtin(tmp_path)
        return library, {card.id: card for deck in library.decks for card in deck.cards}

    return load


def test_a_language_is_one_file_keyed_by_the_cards_bare_ids(load):
    entries = '00aa = ["Un nano", "Pesca."]\nnap = "Chi dorme?"\ntea = ["Tè?", "caldo", "freddo", "mai"]'
    library, cards = load(it=f'[decks]\nprofiler = "Gente"\n[cards]\n{entries}\n[bots]\nanything = 1')
    assert library.problems == ()
    assert library.decks[0].name == {"en": "Folk", "it": "Gente"}
    assert cards["00aa"].about == {"en": "Fishes.", "it": "Pesca."}
    assert cards["nap"].text == {"en": "Who naps?", "fr": "Qui dort ?", "it": "Chi dorme?"}
    assert [choice.text["it"] for choice in cards["tea"].choices] == ["caldo", "freddo", "mai"]


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ('gone = "Chi?"', "none of the built-in cards"),
        ('tea = ["Tè?", "caldo"]', "needs 4 texts and has 2"),
        ('00aa = ["Un nano", ""]', "is empty"),
    ],
)
def test_a_wrong_entry_is_reported_and_costs_no_other(load, entry, expected):
    library, cards = load(it=f'[cards]\nnap = "Chi dorme?"\n{entry}')
    assert [(problem.line, expected in problem.message) for problem in library.problems] == [(3, True)]
    assert [card.id for card in cards.values() if "it" in card.text] == ["nap"]


def test_a_broken_language_costs_no_other(load):
    library, cards = load(de="[cards", it='[cards]\nnap = "Chi dorme?"')
    assert len(library.problems) == 1
    assert "it" in cards["nap"].text
