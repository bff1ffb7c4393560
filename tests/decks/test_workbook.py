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


def xlsx(sheets, last_row="", columns="", formats=()):
    def cell(value):
        if isinstance(value, bytes):
            return value.decode()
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
    codes = "".join(f'<numFmt numFmtId="{n}" formatCode="{code}"/>' for n, code in enumerate(formats, 164))
    styles = "".join(f'<xf numFmtId="{n}"/>' for n in (0, 9, *range(164, 164 + len(formats))))
    members["xl/styles.xml"] = (
        f"<styleSheet><numFmts>{codes}</numFmts><cellXfs>{styles}</cellXfs></styleSheet>"
    )
    for n, rows in enumerate(sheets.values(), 1):
        body = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows) + last_row
        members[f"xl/worksheets/{n}.xml"] = (
            f'<worksheet xmlns="{SPREADSHEET}">{columns}<sheetData>{body}</sheetData></worksheet>'
        )
    return archive(members)


def ods(sheets, last_row="", columns=""):
    def cell(value):
        if isinstance(value, bytes):
            return value.decode()
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        text = f"<text:p>{escape(str(value))}</text:p>"
        return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"

    def table(name, rows):
        body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        return f'<table:table table:name="{name}">{columns}{body}{last_row}</table:table>'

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


def styled(value, style=2):
    return f'<c s="{style}"><v>{value}</v></c>'.encode()


def test_a_number_is_what_its_sheet_shows(texts):
    cells = {
        styled(0.15, 1): "15%",
        styled(0.1255): "12.6%",
        styled(7, 3): "007",
        styled(2.5, 4): "2.50",
        styled(0.30000000000000004, 0): "0.3",
        styled(447700900123, 0): "447700900123",
        b'<c t="b"><v>1</v></c>': "TRUE",
    }
    book = xlsx({"One": [["text"], *([cell] for cell in cells)]}, formats=["0.0%", "000", "0.00"])
    assert texts("in.xlsx", book, "characters") == list(cells.values())


def test_an_open_document_says_how_each_cell_looks(texts):
    def cell(value, shown):
        text = f"<text:p>{shown}</text:p>"
        return f"<table:table-cell office:value-type={value}>{text}</table:table-cell>".encode()

    share = cell('"percentage" office:value="0.15"', "15 %")
    day = cell('"date" office:date-value="2031-07-14"', "14 juillet")
    gap = b'<table:table-cell table:number-columns-repeated="2"/>'
    book = ods({"One": [[gap], [gap, "text"], [gap, share], [gap, day]]})
    assert texts("in.ods", book, "characters") == ["15 %", "14 juillet"]


@pytest.mark.parametrize(
    ("cell", "form"), [(styled(48000), "d mmm"), (styled(1200), "#,##0 €"), (b"<c><f>A1</f><v/></c>", "0")]
)
def test_a_cell_whose_look_is_unknown_is_named_and_can_be_typed_again(refusal, imported, cell, form):
    def book(cell):
        return xlsx(
            {"One": [["text", "choice1", "choice2", "choice3"], ["Best?", "a", cell, "c"]]}, formats=[form]
        )

    assert refusal("in.xlsx", book(cell), "ego").startswith("in.xlsx:2: cell C2 ")
    assert imported("in.xlsx", book("1 June"), "ego").cards[0].choices[1].text == {"": "1 June"}


def test_a_date_in_a_column_that_is_left_out_stops_nothing(texts):
    book = xlsx({"One": [["Added", "Question"], [styled(48000), "Who naps?"]]}, formats=["d mmm"])
    assert texts("in.xlsx", book) == ["Who naps?"]


HIDDEN = {
    xlsx: (
        '<row hidden="1"><c/><c t="inlineStr"><is><t>Who hides?</t></is></c></row>',
        '<cols><col min="1" max="1" hidden="1"/></cols>',
    ),
    ods: (
        '<table:table-row table:visibility="filter"><table:table-cell/><table:table-cell '
        'office:value-type="string"><text:p>Who hides?</text:p></table:table-cell></table:table-row>',
        '<table:table-column table:visibility="collapse"/>',
    ),
}


@both_formats
def test_hidden_rows_and_columns_are_left_out_and_named(imported, workbook):
    result = imported("in.xlsx", workbook({"One": [["Who was a draft?", "Who naps?"]]}, *HIDDEN[workbook]))
    assert [card.text[""] for card in result.cards] == ["Who naps?"]
    assert [note.text for note in result.notes if note.reason == "hidden"] == [
        "Who was a draft?",
        "Who hides?",
    ]


@both_formats
def test_rows_of_a_sheet_may_differ_in_length(texts, workbook):
    book = workbook({"One": [["Puck", "Athens"], ["Merlin", "Wales", "has an owl"], ["Heidi", "Alps"]]})
    assert texts("in.xlsx", book, "characters", columns=["1"], header=False) == ["Puck", "Merlin", "Heidi"]
