"""What each kind of document gives. All of them are constructed."""

import pytest

from hopper.core.errors import BadInput
from hopper.files.documents import Document
from hopper.files.text.extraction import from_document
from hopper.records import BillKey
from hopper.sources.federal import text_files
from hopper.sources.federal.text_versions import version_of
from hopper.sources.nyleg.texts import cleaned
from hopper.sources.openstates.versions import is_the_bill, named, stage_of
from tests.text_builders import ENACTING, PICTURE, bill_html, bill_xml, pdf, rule, shown

LINES = [
    ENACTING,
    "Section 1. A person who is not yet",
    "18 years of age, and who holds fewer than",
    "2 permits, shall pay the clerk a fee for",
    "each permit that the clerk has issued, and",
    "shall keep the receipt for it.",
]
CLEAN = f"{ENACTING}\n{' '.join(LINES[1:])}"


def read(text, state=""):
    return from_document(text.encode(), state)


def numbered(lines, form="{number:>2}  {line}"):
    return "\n".join(form.format(number=number, line=line) for number, line in enumerate(lines, 1))


@pytest.mark.parametrize(
    "printed",
    [
        "\n".join(LINES),
        "\r\n\r\n".join(LINES[:2]) + "\r\n" + "\r\n".join(LINES[2:]),
        numbered(LINES),
        numbered(LINES, "1.{number}  {line}"),
        numbered(LINES, "{line:<50}{number}"),
        "\n".join(LINES) + "\n" + numbered(LINES, "{number}"),
        f"HB 7 INTRODUCED\n{numbered(LINES[:3])}\nPage 1\fHB 7 INTRODUCED\n{numbered(LINES[3:])}\nPage 2",
        f"HB 7 INTRODUCED\n{numbered(LINES[:3])}\nPage 1\nHB 7 INTRODUCED\n{numbered(LINES[3:])}\nPage 2",
        "<table>" + numbered(LINES, "<tr><td>{number}</td><td>{line}</td></tr>") + "</table>",
        "<pre>" + numbered(LINES, "<span class=lineNumber>{number}</span>{line}") + "</pre>",
    ],
)
def test_line_numbers_and_heads_go_and_the_bills_own_numbers_stay(printed):
    assert read(printed) == CLEAN


def test_a_sentence_that_tops_two_pages_is_no_running_head():
    oath = "I declare that all of the foregoing is true."
    assert read("\f".join(f"{oath}\nIt is form {name} of the board." for name in "AB")).count(oath) == 2


def test_a_broken_word_is_mended_and_a_compound_is_not():
    text = (
        "The depart-\nment shall refund an in-\napp purchase if the department finds that\nan in-app sale was unfair."
    )
    assert "The department shall refund an in-app purchase" in read(text)


def test_a_pdf_is_read_as_it_looks():
    def page(number, lines):
        margin = "".join(shown(30, 700 - 20 * row, 3 * number + row + 1) for row in range(len(lines)))
        body = "".join(shown(72, 700 - 20 * row, line) for row, line in enumerate(lines))
        unseen = shown(72, 900, "a line that ran off the page") + "q 1 g " + shown(72, 20, "a job ticket") + "Q "
        return shown(250, 750, "HB7 Engrossed") + shown(280, 40, f"Page {number}") + body + margin + unseen

    marks = rule(72, 662.5, 2) + rule(72 + 6 * 3, 658.5, 5)
    text = from_document(pdf(page(0, LINES[:3]) + marks, page(1, LINES[3:])))
    assert text == CLEAN.replace("18 years", "[-18-] {+years+}")


def test_a_page_loses_its_site_and_keeps_its_marks():
    page = f"""<html><head><style>.c1 {{text-decoration: line-through}}</style><script>track()</script></head>
    <body><form><div id=top><a href=/>Home</a> | <a href=/bills>Bills</a></div><div class=sidebar>Find my member</div>
    <p>{ENACTING}<p>The fee is <span class=c1>ten</span> <u>twelve</u> dollars, as in
    <p><a href=/code style="text-decoration: underline">Section 4-1</a>
    <p>It is due [<s>monthly</s>] <ins>each <b>year</b></ins>.<p><a href=/privacy>Privacy</a><footer>Call us</footer>"""
    assert read(page).splitlines() == [
        ENACTING,
        "The fee is [-ten-] {+twelve+} dollars, as in",
        "Section 4-1",
        "It is due [-monthly-] {+each year+}.",
    ]


def test_brackets_strike_only_where_the_state_or_the_bill_says_so():
    bill = f"[Introduced in May]\n\n{ENACTING}\nThe fee is [ten] twelve dollars."
    assert read(bill, "tx") == f"[Introduced in May]\n{ENACTING}\nThe fee is [-ten-] twelve dollars."
    assert "[ten]" in read(bill, "al")
    assert "[-ten-]" in read(f"{bill}\nMatter in brackets is to be omitted.", "al")


def test_a_documents_own_characters_cannot_pass_for_a_mark():
    assert read("The range is [-5, 5-] and the set is {+1+}.") == "The range is [ -5, 5- ] and the set is { +1+ }."


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (pdf(PICTURE, PICTURE + shown(280, 40, "Page 2")), "is a scan"),
        (pdf(shown(72, 700, ENACTING))[:60], "corrupt or cut off"),
        (pdf(*[""] * 5001), "5,001 pages, over the limit"),
        (b"PK\3\4 a word file", "a Word or zip file"),
        (b"<html><body><div id=app></div></body></html>", "no readable text"),
        (b"<html><p>The page that you asked for could not be found.", "error page"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_document_without_text_says_why(body, reason):
    with pytest.raises(BadInput, match=reason):
        from_document(body)


def test_new_yorks_page():
    printed = """ S T A T E  O F  N E W  Y O R K

  THE PEOPLE OF THE STATE OF NEW YORK, REPRESENTED IN SENATE AND  ASSEM-
 BLY, DO ENACT AS FOLLOWS:

  Section 1. Section 5 of the example law is amended to read as follows:
  5. The STAR office shall charge [ten] TWELVE dollars for every applica-

  EXPLANATION--Matter in ITALICS (underscored) is new; matter in brackets
  [ ] is old law to be omitted.
  LBD00001-01-5
 S. 10--A  2

 tion, UNLESS SECTION 12 OF THIS ARTICLE APPLIES."""
    first, *_, last = cleaned(printed).splitlines()
    assert first == "STATE OF NEW YORK"
    assert last == (
        "5. The STAR office shall charge [-ten-] {+TWELVE+} dollars for every application, "
        "{+UNLESS SECTION 12 OF THIS ARTICLE APPLIES.+}"
    )


def federal(body, name="upload"):
    document = Document.of(name, body)
    [raw] = next(one for one in text_files.FORMATS if one.recognises(document)).split(document)
    return str(raw.bill), raw.key, raw.payload["text"]


def test_gpos_renderings_give_the_same_text():
    xml = "The <quote>fee</quote> is <deleted-phrase>ten</deleted-phrase> <term>twelve</term>."
    typed = "The ``fee'' is &lt;DELETED&gt;ten&lt;/DELETED&gt; twelve."
    text = "To set an example.\nSECTION 1. FEES.\nThe “fee” is [-ten-] twelve."
    assert federal(bill_xml(xml, "rh")) == federal(bill_html(typed, "rh")) == ("us/119/HR 1", "rh", text)


def test_a_file_name_adds_only_the_number_of_a_second_printing():
    assert federal(bill_xml("Words.", "rh"), "BILLS-119hr1rh2.xml")[1] == "rh2"
    assert federal(bill_xml("Words.", "rh"), "BILLS-117s9is.xml")[:2] == ("us/119/HR 1", "rh")


@pytest.mark.parametrize(
    ("identifier", "codes"), [("HR 1", "ih rh eh rds rfs rs pcs eas enr law"), ("S 1", "is rs es rfh rh eah enr")]
)
def test_federal_versions_follow_the_bills_way(identifier, codes):
    stages = [version_of(BillKey("us", "119", identifier), code).stage for code in codes.split()]
    assert stages == sorted(set(stages))


def test_state_versions_are_named_and_ordered_by_their_notes():
    notes = ["Introduced", "Senate Committee Report", "Engrossed", "House Committee Report", "Enrolled", "Chapter 7"]
    stages = [stage_of(note, "SB 5") for note in notes]
    assert stages == sorted(set(stages))
    assert all(is_the_bill(note, {}) for note in [*notes, "First - Fiscal Notes - Repeal"])
    assert not any(is_the_bill(note, {}) for note in ("House Amendment 2", "Judiciary AM12", "Fiscal Note"))
    twice = [{"note": "Amended", "date": day} for day in ("2026-03-02", "2026-02-01")]
    assert [(name, version["date"]) for name, version in named(twice)] == [
        ("Amended", "2026-02-01"),
        ("Amended (2)", "2026-03-02"),
    ]
