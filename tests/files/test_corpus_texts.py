"""Real texts: GPO's files, New York's printed pages, and the states' own pages and PDFs."""

import re
import tarfile
from collections import Counter, defaultdict

import pytest

from hopper.files.text.diff import compare
from hopper.files.text.extraction import from_document
from hopper.sources.nyleg.texts import cleaned
from tests.builders import write

pytestmark = pytest.mark.corpus


def files_in(archive):
    with tarfile.open(archive) as opened:
        return {member.name: opened.extractfile(member).read() for member in opened if member.isfile()}


def edits(old, new):
    return [(change.removed, change.added) for change in compare(old, new).changes]


@pytest.fixture(scope="module")
def page(corpus):
    return lambda name, state="": from_document((corpus / "pages" / name).read_bytes(), state)


def test_the_packages_of_the_118th(hopper, corpus):
    packages = corpus / "govinfo/bills-118-resolutions.tar.gz", corpus / "govinfo/BILLS-118hjres7enr.zip"
    result = hopper("import", *packages, "--json")
    assert result.counts("text") == {"inserted": 391 + 391 + 23, "unchanged": 3}
    assert (result.counts("file"), result.json[0]["warnings"]) == ({"skipped": 391 + 4}, [])
    versions = defaultdict(set)
    for identifier, version in hopper.rows("SELECT identifier, raw_json ->> 'version' FROM text_staging"):
        versions[identifier].add(version)
    assert (len(versions), sum(len(codes) > 1 for codes in versions.values())) == (282, 44)
    by_code = Counter(code for codes in versions.values() for code in codes)
    assert by_code == {"ih": 278, "eh": 33, "rh": 25, "enr": 23, "rds": 15, "rfs": 13, "pcs": 4}
    [text] = set(hopper.column("SELECT raw_json ->> 'text' FROM text_staging WHERE record_key LIKE '%HJRES 7|enr'"))
    assert text.startswith("Relating to a national emergency") and text.endswith("is hereby terminated.")


def test_the_four_versions_of_hr_1500(hopper, corpus, tmp_path):
    mirror = files_in(corpus / "govinfo/unitedstates-congress-layout.tar.gz")
    [status] = [body for name, body in mirror.items() if name.endswith("hr1500/fdsys_billstatus.xml")]
    assert hopper("import", corpus / "govinfo/bill-texts.tar.gz", "--json").counts("text") == {"inserted": 369}
    hopper.load(corpus / "congress-legislators/legislators-current.json", write(tmp_path / "status.xml", status))

    texts = dict(hopper.rows("SELECT version, text FROM bill_texts ORDER BY position"))
    sections = [(code, len(re.findall(r"(?m)^(?:\{\+)?SEC(?:TION|\.) \d\d?\. ", text))) for code, text in texts.items()]
    assert sections == [("ih", 8), ("rh", 8), ("eh", 18), ("rfs", 18)]
    assert "{+" in texts["rh"] and "{+" not in texts["ih"]
    reported, engrossed, referred = hopper("diff", "us/116/HR1500", "--json").json["diffs"]
    assert (reported["changes"][0]["removed"], reported["changes"][0]["added"]) == ("", "and provisions")
    assert reported["words_added"] < 250 < 2000 < engrossed["words_added"]
    assert any("SEC. 8. DISCRETIONARY SURPLUS FUNDS" in f"{c['before']}{c['added']}" for c in engrossed["changes"])
    assert referred["changes"] == []
    assert hopper.column("SELECT version FROM bill_versions ORDER BY 1") == ["eh", "rh"]


def test_new_yorks_texts_lose_their_margins_and_no_word(corpus):
    files = files_in(corpus / "nyleg/derived/texts-2023-sample.tar.gz")
    printed = {name: body.decode().partition("## Full Text")[2].strip() for name, body in files.items()}
    assert (len(printed), sum(map(len, printed.values()))) == (1003, 17_614_489)
    legend = "EXPLANATION--Matter in ITALICS (underscored) is new; matter in brackets [ ] is old law to be omitted."

    def small_letters(text):
        return len(re.sub("[^a-z]+", "", text))

    texts = {name.rpartition("/")[2]: (page, cleaned(page)) for name, page in printed.items()}
    for name, (page, text) in texts.items():
        assert small_letters(text) == small_letters(page) - small_letters(legend), name
        assert not re.search(r"LBD\d|EXPLANATION--|\b[AS]\. \d+(?:--\w)? \d+\b|12553-10-3", text), name
        assert text.count("[-") == text.count("-]") and text.count("{+") == text.count("+}"), name
    assert "waste water in a concentration that makes the water" in texts["A100.md"][1]
    assert "[-Every citizen-] {+ONLY CITIZENS+} shall be entitled to vote" in texts["S2040.md"][1]

    page, budget = texts["A3003D.md"]
    amended = cleaned(page.replace("Saugerties Farmers Market", "Saugerties\n  Growers Market"))
    assert edits(budget, amended) == [("Farmers", "Growers")] * page.count("Saugerties Farmers Market")


def test_alabamas_hb_161(page):
    texts = [page(f"pdf/al-2026rs-hb161-{name}.pdf", "al") for name in ("int", "eng", "enr")]
    for draft, text in enumerate(texts, 1):
        assert f"V7D54VP-{draft}\nBy Representatives Sells, Mooney" in text
        assert "(i) under 13 years of age; (ii) at least 13 years of age but less than 16 years of age" in text
        assert text.count("by an app store developer and shared with a developer.") == 1
        assert not re.search(r"(?i)Page \d|HB161 (?:introduced|engrossed|enrolled)", text)
    engrossed, enrolled = edits(*texts[:2]), edits(*texts[1:])
    # A new definition moves the nine after it down by one. No other number changes alone.
    renumbered = [(str(number), str(number + 1)) for number in range(11, 20)]
    assert [edit for edit in engrossed + enrolled if "".join(edit).isdigit()] == renumbered
    assert (len(engrossed), len(enrolled)) == (16, 7)
    assert ("October", "January") in engrossed
    assert ("this act", "Chapter 19 of Title 8, Code of Alabama 1975") in enrolled


def test_the_other_pdfs(page):
    virginia = page("pdf/va-hb1.pdf", "va")
    assert "Patron—Ward" in virginia and "\nA BILL to amend" in virginia
    assert "B. From [-May 1, 2021-] {+January 1, 2026+}, until January 1, [-2022-] {+2027+}, every" in virginia
    federal = page("pdf/us-118hr8282-ih.pdf")
    assert "or prosecute any protected person, the President shall impose—\n(1) the sanctions" in federal
    assert not re.search("VerDate|HR 8282 IH|ssavage", federal)
    assert "66 YEAS 51 NAYS 0 PRESENT" in page("pdf/il-2017-hb2771-house-vote.pdf")


def test_the_states_pages(page):
    introduced, engrossed, enrolled = (
        page(f"tx/892-sb5-{name}.html", "tx") for name in ("introduced", "engrossed", "enrolled")
    )
    assert edits(introduced, engrossed) == [("89S20083 KJE-F", "")]
    assert "disaster relief and giving direction" in engrossed and "disaster relief and preparedness" in enrolled

    west_virginia = page("wv/2026-hb4002-introduced.html", "wv")
    assert west_virginia.startswith("WEST VIRGINIA LEGISLATURE")
    assert "{+(a) There is established the West Virginia Collaboratory" in west_virginia
    assert not re.search("SENATE ROSTER|OTHER VERSIONS|Print On Demand|Webmaster|gtag", west_virginia)

    for name in ("2011-s1", "2011-s494", "2025-s494", "2025-h3000", "2025-h3007", "2025-h3008", "2025-h3013"):
        text = page(f"sc/{name}.html", "sc")
        assert re.search("(?i)be it (?:enacted|resolved)", text), name
        assert not re.search("HISTORY OF LEGISLATIVE|Indicates New Matter|last updated", text), name
    assert "(B){+(1)+} A person shall not be appointed" in page("sc/2025-h3013.html", "sc")
