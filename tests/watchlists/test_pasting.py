"""What people paste, and the spreadsheets that they save. Every input is constructed."""

import pytest

from hopper.core.errors import UsageError
from hopper.files.documents import Document
from hopper.queries.watchlists import pasted


def read(body):
    lines = pasted.read_file(Document.of("bills.csv", body if isinstance(body, bytes) else body.encode()))
    return [str(line) if line.name else None for line in lines]


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("hb1", ["HB 1"]),
        ("H.R. 3076 117th", ["117th HR 3076"]),
        ("H. Con. Res. 14", ["HCONRES 14"]),
        ("us/117/HR3076", ["us 117 HR 3076"]),
        ("ca/20252026 Special Session 1/AB 2", ["ca 20252026 Special Session 1 AB 2"]),
        ("New York S100A", ["New York S 100A"]),
        ("NY A. 6453-B RAISE", ["NY A 6453B: RAISE"]),
        ("FL CS/CS for SB 2-A", ["FL SB 2A"]),
        ("HB 2-ask Ada", ["HB 2: ask Ada"]),
        ("Ohio Am. Sub. H.B. 96 budget", ["Ohio HB 96: budget"]),
        ("WA Engrossed Substitute Senate Bill 5001", ["WA SB 5001"]),
        ("TX CSHB 2; MO SS SCS SB 3", ["TX HB 2", "MO SB 3"]),
        ("MO CCS SS#2 HCS HB 7", ["MO HB 7"]),
        ("WA E2SSB 5001; 2SHB 1002, ESHB 1003", ["WA SSB 5001", "WA SHB 1002", "WA ESHB 1003"]),
        ("Indiana Senate Enrolled Act 4", ["Indiana SEA 4"]),
        ("HI SB 12 SD1 HD2 CD1 taxes", ["HI SB 12: taxes"]),
        ("IA SSB 1001", ["IA SSB 1001"]),
        ("West Virginia Senate Bill No. 2 - ask Ada", ["West Virginia SB 2: ask Ada"]),
        ("AL HB 1 (2026rs)", ["AL 2026rs HB 1"]),
        ("SB 2 (TX)", ["TX SB 2"]),
        ("SB 2, Texas", ["Texas SB 2"]),
        ("SC 12", ["SC 12"]),
        ("MI HJR A", ["MI HJR A"]),
        ("CO HB25-1001", ["CO HB 25-1001"]),
        ("- **HB 7**: from a chat", ["HB 7: from a chat"]),
        ("• SB-53", ["SB 53"]),
        ("3. \u200bHB\xa07", ["HB 7"]),
        ("CA SB 53 or SB 79; OR SB 5", ["CA SB 53", "CA SB 79", "OR SB 5"]),
        ("HB 1 HB 2 and sb3: budget", ["HB 1: budget", "HB 2: budget", "SB 3: budget"]),
        ("HB 1, 2 and 3", ["HB 1", "HB 2", "HB 3"]),
        ("HB 1, a 10 percent tax", ["HB 1: a 10 percent tax"]),
        ("HB 1 see 2025 story", ["HB 1: see 2025 story"]),
        ("HB 1\tSB 5 is its twin", ["HB 1: SB 5 is its twin"]),
        ('AL,2026,HB 1,"rent, and ""fees"""', ['AL 2026 HB 1: rent, and "fees"']),
        ("the voucher bill", [None]),
        ("12", [None]),
    ],
)
def test_a_pasted_line(typed, names):
    assert read(typed) == names


@pytest.mark.parametrize(
    "saved",
    [
        "State,Session,Bill,Note\nAL,2026,HB 1,Peña’s\nTX,,SB 2,\n",
        "Bills\n\nNotes;Bill Number;Year;Jurisdiction\nPeña’s;HB 1;2026.0;AL\n;;;\n;SB 2;;TX\n".encode("cp1252"),
        "state\tyear\ttype\tnumber\tcomments\r\nAL\t2026\tHB\t1.0\tPeña’s\r\nTX\tNA\tSB\t2\t\r\n".encode("utf-16"),
        'State,Year,Bill,Note\nAL,"2,026",HB 1,Peña’s\nTX,,SB 2,\n',
        "AL 2026 HB 1: Peña’s\n\nTX SB 2",
    ],
)
def test_a_spreadsheet_however_it_was_saved(saved):
    assert read(saved) == ["AL 2026 HB 1: Peña’s", "TX SB 2"]


def test_a_cell_may_hold_a_bill_on_each_of_its_lines():
    assert read('Bill,Note\n"HB 1\nSB 2",twins\n') == ["HB 1: twins", "SB 2: twins"]


def test_a_row_that_is_askew_or_has_no_bill_is_reported():
    assert read("Bill,Note\nHB 1,rent, and fees\n,no number\nHB 2,\n") == [None, None, "HB 2"]


@pytest.mark.parametrize(
    ("body", "said"),
    [(b"PK\x03\x04", "Save it as CSV"), (b"HB 1\n" * 2001, "over 2,000 bills"), (b"x" * 2**21, "over 1 MB")],
    ids=["workbook", "many", "large"],
)
def test_what_cannot_be_read_is_refused(body, said):
    with pytest.raises(UsageError, match=said):
        read(body)
