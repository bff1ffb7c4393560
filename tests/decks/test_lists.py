"""Lists in the shapes that people publish them in."""

import json

import pytest

from decks.source import limits

A, B, C = QUESTIONS = ["Who naps at noon?", "Who hums, and badly?", "Who is always late?"]
NAMES = ["Mother Goose", "Puck", "A tired baker"]


def each(template, items=QUESTIONS):
    return "".join(template.format(item, n=n) + "\n" for n, item in enumerate(items, 1))


def records(items=QUESTIONS, key="question", **others):
    return [{"id": n, key: item, **others} for n, item in enumerate(items, 1)]


LINES, BULLETS, CELLS = each("{}"), each("- {}"), each('"{}"')
QUESTION_LISTS = {
    "mixed markers.txt": f"• {A}\n\n1. {B}\n2) {C}",
    **{
        f"marker {n}.txt": each(marker + "{}")
        for n, marker in enumerate(
            [
                "{n} - ",
                "({n}) ",
                "{n}: ",
                "{n}.",
                "{n} ",
                "#{n} ",
                "Q{n}: ",
                "Q: ",
                "{n}\t",
                "- [x] ",
                "-",
                "+ ",
                "* {n}. ",
            ]
        )
    },
    "letters.txt": f"a) {A}\nb) {B}\nc) {C}",
    "titles.txt": f"Picnic\nHere are our questions.\n\n{A}\n\nDeep stuff\n{B}\nLAST ROUND\n{C}",
    "underlined.txt": f"Things to ask on a long train ride\n=====\n{A}\n-----\n{B}\n***\n{C}",
    "sections.txt": f"[easy]\n{A}\n// ours\n{B}\n== Hard ==\nFor later:\n{C}",
    "credits.txt": f"Taken from:\nhttps://example.org/q?page=2\n{LINES}\nSource: Aunt Jo\n© 2020 Jo",
    "a header.txt": f"Fragen\n{LINES}",
    "quotes and commas.txt": each('  "{}",'),
    "colours.txt": each("\x1b[1;32m{}\x1b[0m"),
    "spelt colours.txt": each("\\033[32m{}\\033[0m"),
    "columns.txt": each("{n}|{}|fun"),
    "header.txt": "id;prompt;level\n" + each("{n};{};easy"),
    "json.txt": json.dumps(QUESTIONS, indent=1),
    "yaml.txt": each("- id: {n}\n  question: {}"),
    "markdown.txt": f"See [this](https://example.org)\n\n{BULLETS}",
    **{
        f"heading {name}.csv": f"{name}\n{CELLS}"
        for name in ["Questions", "Prompt", "Frage", "Pregunta", "Énoncé", "Icebreaker question"]
    },
    "unquoted commas.csv": f"Question\n{LINES}",
    "title and heading.csv": f"Our questions\n\nQuestion\n{CELLS}",
    "title and header.csv": "Icebreaker questions,,\n,,\nNo.,Question,Mood\n" + each('{n},"{}",calm'),
    "camel case.csv": "QuestionID,questionText,QuestionType\n" + each('{n},"{}",text'),
    "their settings.csv": "id,type,question,answer,tags,value\n" + each('7,truth,"{}",Paris,fun,200'),
    "our word.csv": "no,type,text,tags,category\n" + each('{n},truth,"{}",fun,party'),
    "no name for the index.csv": ",question\n" + each('{n},"{}"'),
    "numbered question.csv": "Question,Prompt\n" + each('{n},"{}"'),
    "asker.csv": "Name,Question\n" + each('Jo {n},"{}"'),
    "unknown header.csv": "rank,wording\n" + each('{n},"{}"'),
    "no header.csv": each('{n},"{}",fun'),
    "no header.tsv": each("fun\t{}"),
    "numbers in cells.csv": "Category,Question\n" + each('fun,"{n}. {}"'),
    "key.json": json.dumps({"description": "Our list", "version": 2, "questions": QUESTIONS}),
    "keys.json": json.dumps({"easy": [A], "hard": {"late": [B, C]}, "tags": ["fun"], "moods": ["calm"]}),
    "objects.json": json.dumps(records(category="fun", tags=["x"], author={"name": "Jo"})),
    "text objects.json": json.dumps({"data": records(key="text", type="truth"), "meta": {"page": 1}}),
    "unknown key.json": json.dumps(records(key="wording", mood="calm")),
    "categories.json": json.dumps(
        {"categories": [{"name": "Easy", "questions": [A]}, {"name": "Hard", "questions": records([B, C])}]}
    ),
    "category objects.json": json.dumps([{"title": "Easy", "about": "Ready?", "truths": QUESTIONS}]),
    "by id.json": json.dumps({"q1": A, "q2": B, "q3": C}),
    "objects by id.json": json.dumps({"x": {"q": A}, "y": {"q": B}, "z": {"q": C}}),
    "wrapped.json": json.dumps([{"pk": 1, "fields": record} for record in records()]),
    "rows.json": json.dumps([[n, question, "fun"] for n, question in enumerate(QUESTIONS)]),
    "web.json": json.dumps([f"<b>{A}</b>", B.replace(",", "&#44;"), None, 4, True, f"\x1b[32m{C}"]),
    "edited by hand.json": "// ours\n[ /* easy */\n" + each('"{}", // fine') + "]",
    "from a chat.txt": f"```yaml\nquestions:\n{BULLETS}```\n",
    "from a web page.md": f"- {A}\n-\u00a0{B}\n-\u00a0{C}",
    "answers.txt": each("Q: {}\nA: Jo\n"),
    "form.csv": "Timestamp,What should we ask them?\n" + each('2020-01-0{n},"{}"'),
    "mixed.json": json.dumps([{"question": A}, {"text": B}, {"prompt": {"text": C}}], indent=1),
    "lines.jsonl": "\n".join(map(json.dumps, records())),
    "key.yaml": f"---\nquestions:\n- {A!r}\n- {B}  # a comment\n- >\n  Who is\n  always late?\n",
    "objects.yml": each("- id: {n}\n  question: {}\n  created_at: 2020-01-01"),
    "aliases.yaml": f"- &one {{question: '{A}', level: 1}}\n- {{<<: *one, question: '{B}'}}\n- question: {C}",
    "documents.yaml": each("---\nquestion: {}"),
    "readme.md": (
        "---\ntitle: Ours\ntags:\n- fun\n---\n# Ours\n"
        "[![badge](b.svg)](https://example.org)\n\nWhy not try?\n\n"
        f"## Contents\n- [Easy](#easy)\n## Easy\n{BULLETS}\n```\n- code?\n```\n<!-- - hidden? -->\n"
        "## Running it\n1. Print the cards\n## Contributing\n- Found a typo?\n"
    ),
    "styles.md": "* **Who** naps _at_ `noon`?\n* [ ] Who [hums](https://example.org),\n"
    "  and badly?\n* ~~Who?~~\n* Who is<br>always late?",
    "nested.md": f"- Easy\n  - {A}\n    - Jo\n    - Sam\n  - {B}\n- Hard:\n  - {C}",
    "table.md": "| # | Question | By |\n|---|---|---|\n" + each("| {n} | {} | Jo |"),
    "paragraphs.md": "# Ours\n\n" + each("{}\n"),
    "lines.md": f"# Ours\nhttps://example.org\n{LINES}",
    "titles.md": "# Ours\n" + each("## {}\nSay why."),
    "titles and a faq.md": each("## {}") + "## FAQ\n### May I print it?\nYes.",
    "under the contents.md": f"## Contents\n- [Easy](#easy)\n- Hard\n\n{BULLETS}",
    "table under the contents.md": "## Contents\n| Question |\n|---|\n" + each("| {} |"),
    "beside a program.md": f"# Bot\n## Install\n```\nmake\n```\n## Built in\n{BULLETS}",
    "short wrapped line.txt": f"1. Who naps\n   at noon?\n2. {B}\n3. {C}",
    "an introduction.txt": "How we play\nTake turns.\nPoint at someone.\n" + each("- {}", QUESTIONS * 2),
    "citations.md": f"- {A}[^1]\n- {B} ([source](https://example.org))\n- {C} - [Jo](https://example.org)",
    "an install party.md": f"# Install party\n{BULLETS}",
    "a total.csv": "No.,Question\n" + each('{n},"{}"') + "Total,3",
}
NAME_LISTS = {
    "title.txt": "Folk we like\n\n" + each("- {}", NAMES),
    "header.txt": "Name\n" + each("{}", NAMES),
    **{
        f"{name}.csv": f"id;{name};Born\n" + each("{n};{};1900", NAMES)
        for name in ["Nom", "Nombre", "Figur", "Full name"]
    },
    "unknown header.csv": "rank,who\n" + each("{n},{}", NAMES),
    "key.json": json.dumps({"description": "Folk", "source": "https://example.org", "folk": NAMES}),
    "objects.json": json.dumps(records(NAMES, "name", powers=["flight"], friends=[{"name": "Jo"}])),
    "groups.json": json.dumps([{"name": "Folk", "members": NAMES}]),
    "groups.yaml": "- category: Folk\n  folk:\n" + each("  - {}", NAMES),
    "details.md": each("- {}\n  - seen at the fair", NAMES),
    "groups.md": "- Folk\n" + each("  - {}", NAMES),
    "lines.md": "# Folk\n" + each("{}", NAMES),
    "field name.csv": "folk_hero\n" + each("{}", NAMES),
    "by name.json": json.dumps({"folk": {name: {"seen as": ["goose"], "keywords": []} for name in NAMES}}),
    "first and last.csv": "First name,Surname\nMother,Goose\nPuck,\nA tired,baker",
    "parts.json": json.dumps(
        [{"name": dict(zip(["first", "last"], name.split(" ", 1), strict=False))} for name in NAMES]
    ),
    "encyclopedia.md": each("- [{}](https://example.org/wiki/{n})", NAMES) + "- [More](https://example.org)",
    "beside a program.md": "# Bot\n```\nmake\n```\n## Its characters\n" + each("- {}", NAMES),
    "with its columns.json": json.dumps({"columns": ["Label"], "data": NAMES}),
    "beside places.yaml": f"en:\n  characters: [{', '.join(NAMES)}]\n  places: [The Wood, The Mill]",
    "dates.txt": each("{};1900-0{n}", NAMES),
}


@pytest.mark.parametrize("name", QUESTION_LISTS)
def test_a_list_of_questions_gives_its_questions_and_nothing_else(texts, name):
    assert texts(name, QUESTION_LISTS[name]) == QUESTIONS


@pytest.mark.parametrize("name", NAME_LISTS)
def test_a_list_of_names_gives_its_names_and_nothing_else(texts, name):
    assert texts(name, NAME_LISTS[name], "characters") == NAMES


@pytest.mark.parametrize(
    ("kind", "cards"),
    [
        ("characters", ["Q", "007", "3 little pigs", "7 dwarfs", "A. A. Milne", "B. B. King", "🦊", "Hero"]),
        ("characters", ["A hero", "Smith, the baker", "#1 fan", "1984. What a year", "M*A*S*H"]),
        ("characters", ["Puck(the sprite)", "Bottom(the weaver)"]),
        ("phrases", ['"Just one more"', '"Five minutes"', '"Trust me"']),
        ("phrases", ["Name, rank and number", "Has www.example.org as a home page", "{left} is their idol"]),
        ("melo", ["Most likely to nap", A, B, "Point at the tallest.", "Best dancer", C, "Who, me?"]),
    ],
)
def test_cards_that_only_resemble_junk_are_kept(texts, kind, cards):
    assert texts("in.txt", "\n".join(cards), kind) == cards


def test_a_name_with_a_digit_is_not_taken_for_an_id(texts):
    cast = dict.fromkeys(["Puck", "K9", "Oberon"], "Seen in the wood at night, mostly")
    assert texts("in.json", json.dumps(cast), "characters", columns=["key"]) == list(cast)


@pytest.mark.parametrize(
    ("name", "content", "card"),
    [
        (
            "in.json",
            '[{"q": "Would you rather...", "options": ["nap", "hum"]}]',
            "Would you rather nap or hum?",
        ),
        ("in.csv", "Question;Choix A;Choix B\nTu préfères;lire;rire", "Tu préfères lire ou rire ?"),
        ("in.csv", "text,optionTwo,optionOne\nWould you rather,hum,nap", "Would you rather nap or hum?"),
        ("in.csv", "q,A,B\nWould you rather,nap,hum\nWould you rather,sing,", "Would you rather nap or hum?"),
        ("in.md", "- Would you rather:\n  - nap\n  - hum", "Would you rather nap or hum?"),
        ("in.csv", "Frage;A;B\nWürdest du lieber;lesen;lachen", "Würdest du lieber lesen oder lachen?"),
        ("in.csv", "Pregunta,Opción 1,Opción 2\n¿Prefieres,leer,reír", "¿Prefieres leer o reír?"),
        ("in.csv", "Question,A,B\nWould you rather nap or hum?,nap,hum", "Would you rather nap or hum?"),
    ],
)
def test_a_dilemma_is_joined_to_its_two_options(texts, name, content, card):
    assert texts(name, content) == [card]


def test_a_sheet_that_names_its_kinds_keeps_every_letter(texts):
    cards = ["Types **loudly**", "Says &amp; aloud", "Writes <b>so</b>", "Signs {{name}}", "Loves {{left}}"]
    assert texts("in.csv", "kind,text\n" + each("phrases,{}", cards), None) == cards


def test_an_icon_column_of_the_sheets_own_costs_no_card(imported):
    result = imported("in.csv", "kind,text,icon\ncharacters,Puck,puck.png\nmelo,Who?,🦊\ncharacters,Fox,🦊")
    assert [card.icon for card in result.cards] == ["", "", "🦊"]
    assert [note.text for note in result.notes] == ["puck.png", "🦊"]


def test_a_whole_list_on_one_line_is_split(texts):
    assert texts("in.txt", "Puck, Oberon,Titania,Bottom", "characters") == [
        "Puck",
        "Oberon",
        "Titania",
        "Bottom",
    ]


def test_a_line_that_was_wrapped_is_one_card(texts):
    start = "Who would take the longest to notice that the others"
    assert texts("in.txt", f"1. {start}\n   had left?\n2. {A}") == [f"{start} had left?", A]


def test_yaml_is_read_as_it_was_typed(texts):
    cards = ["no", "007", "1.10", "null", "Be honest: who snores?", "Who is the #1 fan?"]
    assert texts("in.yaml", each("- {}", cards)) == cards


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("in.csv", "Nom;Description\nPuck;Up to no good"),
        ("in.json", '[{"name": "Puck", "bio": "Up to no good"}]'),
        ("in.md", "- **Puck**: Up to no good"),
    ],
)
def test_a_characters_description_becomes_its_about(imported, name, content):
    (card,) = imported(name, content, "characters").cards
    assert (card.text, card.about) == ({"": "Puck"}, {"": "Up to no good"})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("in.csv", "Question,Option A,Option B,Option C\nTea?,hot,iced,never\nCake?,yes,no,"),
        ("in.csv", "Text,Option A,Option B,Option C\nTea?,hot,iced,never"),
        ("in.json", '[{"q": "Tea?", "options": ["hot", {"label": "iced"}, "never"]}]'),
        ("in.md", "# Ours\nPick your tea. | hot | iced | never"),
        ("in.yaml", "- Tea? | hot | iced | never"),
        ("in.md", "1. Tea?\n   - hot\n   - iced\n   - never\n2. Cake?\n   - yes"),
    ],
)
def test_an_ego_question_brings_its_choices(imported, name, content):
    (card,) = imported(name, content, "ego").cards
    assert [choice.text[""] for choice in card.choices] == ["hot", "iced", "never"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("in.csv", "question_en,question_fr\nWho?,Qui ?"),
        ("in.csv", "English,Français\nWho?,Qui ?"),
        ("in.json", '[{"id": 1, "text": {"en": "Who?", "fr": "Qui ?"}}]'),
    ],
)
def test_translations_side_by_side_make_one_card(imported, name, content):
    assert [card.text for card in imported(name, content).cards] == [{"en": "Who?", "fr": "Qui ?"}]


@pytest.mark.parametrize(
    ("name", "content"),
    [("in.yaml", "melo: [Who naps]\nduo: [Who hums]"), ("in.csv", "Kind,Question\nmelo,Who?\nduo,Whom?")],
)
def test_a_file_that_names_its_kinds_needs_no_option(imported, name, content):
    assert [card.kind for card in imported(name, content, None).cards] == ["melo", "duo"]


def test_ids_and_categories_are_ignored_and_named(imported):
    result = imported("in.csv", f"id,category,question\n1,fun,{A}")
    assert ":" not in result.cards[0].id
    assert [note.text for note in result.notes] == ["id", "category"]


def test_an_id_beside_our_own_text_column_is_still_the_cards_id(imported):
    assert imported("in.csv", f"id,text\nnap,{A}").cards[0].id == "in:nap"


@pytest.mark.parametrize(
    ("name", "content", "candidates", "column"),
    [
        ("in.csv", "question,prompt\nWho?,Puck", '"question", "prompt"', "Prompt"),
        ("in.csv", "name,character\nPuck,Goodfellow", '"name", "character"', "name"),
        ("in.csv", "Puck,Up to no good", '1 ("Puck"), 2 ("Up to no good")', "1"),
        ("in.json", '{"Puck": "Up to no good"}', '"key", "value"', "key"),
        ("in.json", '{"Puck": {"description": "Up to no good"}}', '"key", "description"', "key"),
        ("in.yaml", "en: [Puck]\nfr: [Lutin]", '"en", "fr"', "en"),
    ],
)
def test_an_unclear_column_is_asked_for_by_name(refusal, texts, name, content, candidates, column):
    assert f"--column and one of: {candidates}" in refusal(name, content, "characters")
    assert texts(name, content, "characters", columns=[column]) == ["Puck"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("in.csv", "truth,dare,forfeit\nWho?,Sing,Pay up"),
        ("in.json", '{"truth": ["Who?"], "dare": ["Sing"], "forfeit": ["Pay up"]}'),
        ("in.md", "# Truth\n- Who?\n# Dare\n- Sing\n# Forfeit\n- Pay up"),
    ],
)
def test_several_columns_keys_or_sections_can_be_chosen(refusal, texts, name, content):
    assert '"dear"' in refusal(name, content, columns=["truth", "dear"])
    assert texts(name, content, columns=["truth", "dare"]) == ["Who?", "Sing"]


def test_the_column_option_overrides_our_own_text_column(texts):
    assert texts("in.csv", "kind,text,better\nmelo,Who?,Whom?", columns=["better"]) == ["Whom?"]


@pytest.mark.parametrize(
    ("name", "template"),
    [("in.txt", "{}"), ("in.yaml", "- {}"), ("in.md", "- {}"), ("in.jsonl", '{{"q": "{}"}}')],
)
@pytest.mark.parametrize(("line", "said"), [(A.upper(), "repeats line 1"), ("Who " * 60 + "?", "200")])
def test_a_repeat_or_a_long_line_is_left_out_unless_strict(imported, refusal, name, template, line, said):
    content = each(template, [A, line, B])
    assert said in refusal(name, content, strict=True)
    result = imported(name, content)
    assert [card.text[""] for card in result.cards] == [A, B]
    assert [(note.line, said in note.message) for note in result.notes] == [(2, True)]


def test_a_long_description_costs_only_itself(imported):
    result = imported("in.csv", "name,description\nPuck," + "far " * 60, "characters")
    assert [(card.text, card.about) for card in result.cards] == [({"": "Puck"}, {})]
    assert "description" in result.notes[0].message


@pytest.mark.parametrize("misread_as", ["cp1252", "mac-roman"])
def test_letters_that_another_program_garbled_are_mended(texts, misread_as):
    assert texts("in.txt", "Who’s at the café?".encode().decode(misread_as)) == ["Who’s at the café?"]


def test_an_encoding_can_be_named(refusal, texts):
    content = "灯台守の古い猫".encode("shift-jis")
    assert "unknown --encoding" in refusal("in.txt", content, encoding="rot13")
    assert "is not in utf-8" in refusal("in.txt", content, encoding="utf-8")
    assert texts("in.txt", content, encoding="shift-jis") == ["灯台守の古い猫"]


@pytest.mark.parametrize("cell", ['"Later" is their motto', '"Later', 'Says "later"'])
def test_unquoted_tsv_keeps_its_quotes(texts, cell):
    assert texts("in.tsv", f'kind\ttext\nphrases\t{cell}\nphrases\t"Soon" too') == [cell, '"Soon" too']


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9))
REFUSED = {
    "broken.json": ('["Who?",\n"Why?" "How?"]', ":2: is not valid JSON"),
    "cut short.txt": ('[{"question": "Who?"', "is not valid JSON"),
    "broken.yaml": ('- "Who?\n- a: b: c', "is not valid YAML"),
    "no list.yaml": (LINES, "YAML with no list"),
    "empty.json": ("{}", "has no cards"),
    "settings.json": ('{"name": "app", "private": true, "keywords": ["fun"]}', "has no cards"),
    "prose.md": ("# Ours\n\nThis page will hold our list. Come back soon.", "has no cards"),
    "manual.md": ("# Tool\nIt sorts.\n\nIt is quick.\n## Why\n- Sorts files", 'one of: "Why"'),
    "pictures.json": (json.dumps([f"pictures/card_{n}.png" for n in range(3)]), "holds codes"),
    "links.md": ("- [Easy](easy.md)\n- <https://example.org>", "has no cards"),
    "page.txt": ("<!DOCTYPE html>\n<li>Who?</li>", "is HTML"),
    "letter.txt": ("{\\rtf1 Who?}", "rich-text"),
    "list.xml": ("<q>Who?</q>", "is XML"),
    "list.js": (CELLS, "source code"),
    "code.txt": ('export const all = [\n"Who?",\n];', "source code"),
    "deep.json": ("[" * 100_000, "nests deeper"),
    "deep.yaml": ("[" * 100_000, "nests deeper"),
    "deep.md": ("- " * 100 + "Who?", "nests deeper"),
    "aliases.yaml": (BOMB, "aliases that multiply"),
    "table.md": ("|a" * 90 + "\n" + "|-" * 90 + "\n" + "a\n" * 400, "far shorter"),
    "loop.yaml": ("&a [*a]", "unknown alias"),
    "many.json": ("[" + "0," * limits.MAX_DATA_VALUES + "0]", "limit of 300,000 values"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_cannot_be_read_is_refused_in_one_line(refusal, name):
    content, expected = REFUSED[name]
    assert expected in refusal(name, content)
