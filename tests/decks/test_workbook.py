import io
import zipfile
from xml.sax.saxutils import escape

import pytest

from decks.source import limits

SPREADSHEET = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
OPEN_DOCUMENT = "urn:oasis:names:tc:opendocument:xmlns"


def archive(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in members.items():
            file.writestr(name, content)
    return data.getvalue()


def xlsx(sheets, last_row=""):
    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    def relations(links):
        listed = "".join(
            f'<Relationship Id="{n}" Type="{RELATIONS}/{kind}" Target="{to}"/>' for n, kind, to in links
        )
        return f"<Relationships>{listed}</Relationships>"

    names = "".join(f'<sheet name="{name}" sheetId="{n}" r:id="s{n}"/>' for n, name in enumerate(sheets, 1))
    members = {
        "_rels/.rels": relations([("book", "officeDocument", "xl/workbook.xml")]),
        "xl/workbook.xml": f'<workbook xmlns:r="{RELATIONS}"><sheets>{names}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": relations(
            (f"s{n + 1}", "worksheet", f"worksheets/{n + 1}.xml") for n in range(len(sheets))
        ),
    }
    for n, rows in enumerate(sheets.values(), 1):
        body = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows) + last_row
        members[f"xl/worksheets/{n}.xml"] = (
            f'<worksheet xmlns="{SPREADSHEET}"><sheetData>{body}</sheetData></worksheet>'
        )
    return archive(members)


def ods(sheets):
    def cell(value):
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        text = f"<text:p>{escape(str(value))}</text:p>"
        return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"

    def table(name, rows):
        body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        return f'<table:table table:name="{name}">{body}</table:table>'

    spaces = " ".join(f'xmlns:{name}="{OPEN_DOCUMENT}:{name}:1.0"' for name in ("office", "table", "text"))
    body = f"<office:spreadsheet>{''.join(table(*sheet) for sheet in sheets.items())}</office:spreadsheet>"
    content = f"<office:document-content {spaces}><office:body>{body}</office:body></office:document-content>"
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return archive({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


both_formats = pytest.mark.parametrize("workbook", [xlsx, ods])


@both_formats
def test_a_workbook_gives_the_same_cards_as_its_csv(imported, workbook):
    rows = [["Ours"], ["kind", "text", "value"], ["melo", 'Who says\n"a, b"?', 2], ["characters", 1984]]
    csv = 'kind,text,value\nmelo,"Who says ""a, b""?",2\ncharacters,1984'
    assert imported("in.xlsx", workbook({"One": rows}), None).cards == imported("in.csv", csv, None).cards


@both_formats
def test_every_sheet_of_cards_is_read_and_the_others_are_named(imported, workbook):
    sheets = {
        "Cover": [["Made for the picnic"]],
        "Easy": [["Questions"], ["No.", "Question", "Mood"], [1, "Who naps?", "calm"]],
        "Hard": [["Who hums, badly?"], ["Who naps?"]],
    }
    result = imported("in.xlsx", workbook(sheets))
    assert [card.text[""] for card in result.cards] == ["Who naps?", "Who hums, badly?"]
    assert 'the sheet "Cover"' in result.notes[0].message
    assert (
        str(result.notes[-1])
        == 'in.xlsx[Hard]:2: left out "Who naps?", which repeats line 3 of in.xlsx[Easy]'
    )


def test_a_sheet_of_something_else_does_not_stop_the_import(imported):
    result = imported("in.xlsx", xlsx({"One": [["Who naps?"]], "Two": [["Name", "Points"], ["Jo", 3]]}))
    assert [card.text[""] for card in result.cards] == ["Who naps?"]
    assert [note.text for note in result.notes] == ["Two"]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [([["Question", "Prompt"], ["Who?", "Why?"]], "can't tell"), ([["text", "value"], ["Who?", 9]], "value")],
)
def test_a_fault_in_a_sheet_of_cards_does(refusal, rows, expected):
    problem = refusal("in.xlsx", xlsx({"One": [["Who naps?"]], "Two": rows}))
    assert problem.startswith("in.xlsx[Two]") and expected in problem


def test_sheets_can_name_their_kinds_or_be_chosen(imported, texts):
    book = xlsx({"Characters": [["Puck"]], "Phrases": [["Naps"]]})
    assert [card.kind for card in imported("in.xlsx", book, None).cards] == ["characters", "phrases"]
    assert texts("in.xlsx", book, None, columns=["phrases"]) == ["Naps"]


def test_a_workbook_that_unpacks_past_the_limit_is_refused(refusal):
    bomb = archive({"xl/sharedStrings.xml": bytes(limits.MAX_UNPACKED_MEGABYTES * 1024 * 1024 + 1)})
    assert "unpacks to more than the limit" in refusal("in.xlsx", bomb)


def test_a_cell_in_the_far_corner_costs_no_memory_here(refusal):
    corner = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
    assert "too much in it" in refusal("in.xlsx", xlsx({"One": [["Who?"]]}, corner))


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (xlsx({"One": [["Who?"]]})[:-40], "damaged"),
        (archive({"xl/workbook.xml": "<"}), "damaged"),
        (archive({"word/document.xml": ""}), "a Word document"),
        (archive({"list.txt": "Who?"}), "a zip archive"),
    ],
    ids=["cut short", "broken", "docx", "zip"],
)
def test_an_archive_that_is_no_workbook_is_named(refusal, content, expected):
    assert expected in refusal("in.xlsx", content)
