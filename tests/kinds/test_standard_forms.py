import pytest

from hopper.kinds.people import standard_forms as standard
from hopper.records.seats import seats_in


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (" Ada\xa0 Quill , Jr. ", "Ada Quill, Jr."),
        ("Ada O’Quill‐Thorn", "Ada O'Quill-Thorn"),
        ("Ada Oâ\x80\x99Quill", "Ada O'Quill"),
        ("Ada PeÃ±a", "Ada Peña"),
        ("Ada Pen\u0303a", "Ada Peña"),
        ("Ângela deQuill", "Ângela deQuill"),
    ],
)
def test_names(given, expected):
    assert standard.standard_name(given) == expected


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("Democrat", "Democratic"),
        ("REPUBLICAN PARTY", "Republican"),
        ("D", "Democratic"),
        ("DFL", "Democratic-Farmer-Labor"),
        ("Non-Partisan", "Nonpartisan"),
        ("Working Families / Democrat", "Democratic/Working Families"),
        ("Republican/Conservative/Independence", "Republican/Conservative/Independence"),
        ("Partido Popular Democrático", "Partido Popular Democrático"),
        (" ", None),
    ],
)
def test_parties(given, expected):
    assert standard.standard_party(given) == expected


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("007", "7"),
        ("District 12", "12"),
        ("12.0", "12"),
        ("16-b", "16B"),
        ("0", "0"),
        ("A", "A"),
        ("at large", "At-Large"),
        ("7th Hampden", "7th Hampden"),
        ("Rockingham  13", "Rockingham 13"),
        ("", None),
    ],
)
def test_districts(given, expected):
    assert standard.standard_district(given) == expected


@pytest.mark.parametrize(
    ("kind", "given", "expected"),
    [
        ("phone", "(334) 555.0100", "334-555-0100"),
        ("phone", "+1 3345550100 x12", "334-555-0100 ext. 12"),
        ("phone", "555-0100", "555-0100"),
        ("phone", "none", None),
        ("email", "mailto:Ada@Legislature.example", "ada@legislature.example"),
        ("email", "see the website", None),
        ("website", "www.legislature.example/a b", "https://www.legislature.example/a%20b"),
        ("website", "javascript:alert(1)", None),
        ("website", "http://[broken", None),
        ("contact_form", "ftp://legislature.example", None),
        ("address", "Room 1;Sampleton,, AL 36000", "Room 1, Sampleton, AL 36000"),
        ("twitter", "https://twitter.com/sample/", "sample"),
        ("instagram", "@sample", "sample"),
    ],
)
def test_contact_details(kind, given, expected):
    assert standard.standard_contact({kind: given}).get(kind) == expected


@pytest.mark.parametrize(
    ("seat", "expected"),
    [
        (("al", "lower", "AL", "105"), 1),
        (("al", "lower", "AL", "106"), None),
        (("nh", "lower", "NH", "Rockingham 13"), 10),
        (("ne", "legislature", "NE", "49"), 1),
        (("md", "lower", "MD", "02a"), 2),
        (("ma", "lower", "MA", "7th Hampden"), 1),
        (("ma", "upper", "MA", "1st Essex & Middlesex"), 1),
        (("pr", "lower", "PR", "At-Large"), 13),
        (("us", "upper", "OH", None), 2),
        (("us", "lower", "OH", "3"), 1),
    ],
)
def test_seats(seat, expected):
    assert seats_in(*seat) == expected
