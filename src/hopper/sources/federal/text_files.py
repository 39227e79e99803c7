"""GovInfo's text files: bill XML, USLM and HTML. Each says which version of which bill it is."""

import re
from collections.abc import Iterator
from datetime import date

from hopper.core.errors import BadInput
from hopper.files.decoding import iso_date, read_text, read_xml
from hopper.files.documents import Document
from hopper.records import BillKey
from hopper.sourcekit.formats import Format, Piece, Shape, Skipped
from hopper.sourcekit.texts import Version, extracted_shape, linked_format
from hopper.sources.federal import text_html
from hopper.sources.federal.bills import TYPES, bill_key
from hopper.sources.federal.text_versions import LAW, PACKAGE, code_of_stage, named_in, version_of
from hopper.sources.federal.text_xml import xml_text

# Bill XML exists for every version, so that most diffs are between two of its kind.
XML = extracted_shape("text-xml", 3)
USLM = extracted_shape("text-uslm", 2)
HTML = extracted_shape("text-html", 1)

_ROOT = re.compile(
    r"<(?:bill|resolution|amendment-doc)\b[^>]*(?:-stage|amend-type)=|<(?:bill|resolution)>\s*<(?:meta|form)"
)
_USLM_ROOT = re.compile(r"<(?:bill|resolution|engrossedAmendment|pLaw)\b[^>]*schemas\.gpo\.gov/xml/uslm")
_GPO_PAGE = re.compile(r"\[Congressional Bills \d+|\[\d+\w+ Congress P\w+ Law \d+\]|\.lbex[A-Z]")
_DESCRIPTION = re.compile(r"<(?:mods|premis|mets)\b[^>]*(?:loc\.gov|info:lc)/|^\{\s*\"bill_version_id\"")
_BILL_NUMBER = re.compile(r"\b([HS])\.? ?((?:J|CON)?\.? ?RES|R)?\.? ?(\d+)", re.IGNORECASE)
_MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
_DAY = re.compile(rf"({'|'.join(_MONTHS)})\s+(\d\d?)(?:\s+\(legislative[^)]*\))?,\s+(\d{{4}})")
_DATE_LINE = re.compile(rf"(?m)^ *(?:Passed the [A-Za-z ]+? |Approved )?({_DAY.pattern})\.? *$")
_UNITS = "fir sec thi fou fif six sev eig nin ten ele twe".split()  # noqa: SIM905


def _shape_of(document: Document) -> Shape | None:
    head = document.head if document.head.startswith("<") else ""
    if _USLM_ROOT.search(head[:3000]):
        return USLM
    if _ROOT.search(head[:3000]):
        return XML
    return HTML if document.is_web_page and _GPO_PAGE.search(head) else None


def _split(document: Document) -> Iterator[Piece]:
    shape = _shape_of(document) or XML
    try:
        version, text = _read_html(document) if shape is HTML else _read_xml(document)
    except BadInput as error:
        # Known by its name, its dead letter is closed by a good copy from anywhere.
        if not (named := named_in(document.name)):
            raise
        yield named.unreadable(shape, str(error))
    else:
        yield version.raw(shape, text)


def _read_xml(document: Document) -> tuple[Version, str]:
    root = read_xml(document, keep_spaces=True)

    def said(path: str) -> str:
        return " ".join("".join(text for found in root.findall(path)[:1] for text in found.itertext()).split())

    congress = _congress(said("*/{*}congress"))
    if str(root.tag).endswith("}pLaw"):
        hrefs = (str(ref.get("href")) for ref in root.iterfind(".//{*}ref"))
        bill = _bill(congress, next((href for href in hrefs if href.startswith("/us/bill/")), "").replace("/", " "))
        return version_of(bill, LAW, iso_date(said("{*}meta/{*}approvedDate"))), xml_text(root)
    bill = _bill(congress, said("*/legis-num") or said("{*}meta/{*}citableAs"))
    titled = re.match(r"[\d ]*[A-Z]+ ?\d+ ([A-Z]+\d?):", said(".//{http://purl.org/dc/elements/1.1/}title"))
    stage = next((str(value) for name, value in root.items() if name.endswith(("-stage", "amend-type"))), "")
    code = titled[1].lower() if titled else said("{*}meta/{*}docStage").lower() or code_of_stage(stage)
    days = ("".join(found.itertext()) for found in root.iter("action-date", "attestation-date"))
    return _version(document, bill, code, _latest(list(days))), xml_text(root)


def _read_html(document: Document) -> tuple[Version, str]:
    markup = read_text(document)
    matter, text = text_html.take_apart(whole := text_html.whole_text(markup))
    congress, day = _congress(whole[:500]), _latest([line[0] for line in _DATE_LINE.findall(matter)])
    if re.search(r"Congress P\w+ Law \d+\]", whole[:200]):
        history = re.search(r"LEGISLATIVE HISTORY--(.*)|\[([HS]\.[^\]]*)\]&gt;", markup)
        return version_of(_bill(congress, history[0] if history else ""), LAW, day), text
    heading = re.search(r"(?:\[|<title>)([HS]\.[^\]<]*)\(([\w -]+)\)", markup[:2000])
    if not heading:
        raise BadInput("its heading does not name a bill and a version")
    return _version(document, _bill(congress, heading[1]), code_of_stage(heading[2]), day), text


def _version(document: Document, bill: BillKey, code: str, day: date | None) -> Version:
    """Only the package's name tells a second printing (`pcs2`) from the first, and a rare stage's code."""
    named = named_in(document.name)
    in_mirror = re.search(r"text-versions/([a-z]+\d*)/", document.name)
    given = named.name if named and named.bill == bill else in_mirror[1] if in_mirror else ""
    if given and (given.rstrip("0123456789") == code or not code.isalnum()):
        code = given
    if not code:
        raise BadInput("it does not say which version it is")
    return version_of(bill, code, None if code == "enr" else day)


def _bill(congress: int, printed: str) -> BillKey:
    for chamber, kind, number in _BILL_NUMBER.findall(printed):
        if (type_ := re.sub(r"\W", "", chamber + kind).lower()) in TYPES:
            return bill_key(congress, type_, number)
    raise BadInput("it does not say which bill it is")


def _congress(heading: str) -> int:
    """From `118th CONGRESS`, or an enrolled bill's `One Hundred Eighteenth Congress`."""
    if digits := re.search(r"(?i)^\d+$|\b\d+(?=[a-z]{1,2} Congress)", heading):
        return int(digits[0])
    if not (words := re.search(r"one hundred (?:and )?([a-z -]+?) congress", heading.lower())):
        raise BadInput("it does not say which Congress it is from")
    return 100 + sum(map(_number, re.split("[ -]", words[1])))


def _number(word: str) -> int:
    if word.startswith(("twent", "thirti", "thirty")):
        return 20 if word.startswith("tw") else 30
    return _UNITS.index(word[:3]) + 1 + 10 * ("teen" in word)


def _latest(texts: list[str]) -> date | None:
    printed = (found for text in texts for found in _DAY.findall(text))
    return max((date(int(year), _MONTHS.index(month) + 1, int(day)) for month, day, year in printed), default=None)


def _is_left_out(document: Document) -> bool:
    is_pdf = document.first_bytes.startswith(b"%PDF") and bool(PACKAGE.search(document.name))
    return is_pdf or bool(_DESCRIPTION.search(document.head[:2000]))


def _leave_out(document: Document) -> Iterator[Piece]:
    is_pdf = document.first_bytes.startswith(b"%PDF")
    yield Skipped("a GovInfo PDF; its XML or HTML is read instead" if is_pdf else "a package's description, not a text")


FORMATS = (
    linked_format("federal", XML, lambda _version, document: _split(document)),
    Format("text", lambda document: _shape_of(document) is not None, _split, (XML, USLM, HTML), holds_one_record=True),
    Format("text-package", _is_left_out, _leave_out),
)
