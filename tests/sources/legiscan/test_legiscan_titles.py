import pytest

from hopper.sources.legiscan.titles import told_apart
from tests.fakes.legiscan import Session
from tests.fakes.openstates import write_files


@pytest.mark.parametrize(
    ("given", "own"),
    [
        ("TEA Act Teapots for Every American Act", "TEA Act"),
        ("TEA Act of 2025 Teapots for Every American Act of 2025", "TEA Act of 2025"),
        ("Teapots for Every American Act TEA Act", "TEA Act"),
        ("TEA Act 2.0 Teapots for Every American Act 2.0", "TEA Act 2.0"),
        ("ROT Act Repeal Old Teapots Act", "ROT Act"),
        ("Big Brown Teapot Act Big Brown Teapot Act", "Big Brown Teapot Act"),
        ("Teapot Act of 2025 Kettle Act of 2025", "Teapot Act of 2025; Kettle Act of 2025"),
        ("Teapot Act Safe Kettles Act Clean Cups Act", "Teapot Act; Safe Kettles Act; Clean Cups Act"),
        ("Ada’s Law Ada Quill Teapot Safety Act", "Ada’s Law; Ada Quill Teapot Safety Act"),
    ],
)
def test_titles_that_run_together_are_told_apart(given, own):
    assert told_apart(given).own == own


@pytest.mark.parametrize(
    "title",
    [
        "Teapot Act Enforcement Transparency and Accountability Act",
        "Teapot Act of 1950 Amendments Act of 2025",
        "TEA Act Repeal Act of 2025",
        "Teapot Act 2.0",
        "Teapot Act II",
        "Children’s Law Enforcement Teapot Act",
    ],
)
def test_an_older_acts_name_inside_a_title_ends_nothing(title):
    assert told_apart(title) == (title, ())


def test_only_congress_has_its_titles_cut_and_each_finds_the_bill(hopper, tmp_path):
    title = "TEA Act Teapots for Every American Act"
    for session in (Session(state="us", year=2025), Session()):
        session.add("HB1", title=title, fields={"description": "To provide teapots."})
        hopper.load(write_files(tmp_path / session.state, session.json_files()))
    assert hopper.rows("SELECT jurisdiction, title FROM entities_bills ORDER BY 1") == [
        ("al", title),
        ("us", "TEA Act"),
    ]
    assert "US HR 1: TEA Act" in hopper("search", "Teapots for Every American Act").out
