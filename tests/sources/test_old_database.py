"""Constructed exports of an earlier pipeline's database. Every person and bill in them is invented."""

from unittest.mock import patch

import pytest
from fastapi.testclient import TestClient

from hopper.core.errors import BadInput, UsageError
from hopper.core.settings import load_settings
from hopper.sourcekit.formats import Broken
from hopper.sources.legacy import sessions
from hopper.sources.legacy.column_map import load_map
from hopper.sources.legacy.exports import Exports
from hopper.web.app import create_app
from tests.builders import billstatus, roster, write
from tests.people_files import new_york_member, write_new_york

MAP = """\
people:
  file: people.csv
  fields:
    slug: slug
    name: Display Name
    state: state
    chamber: office
    district: district
    bioguide_id: bioguide
    ideology_score: ideology
bills:
  file: bills.csv
  fields:
    id: id
    jurisdiction: {column: state, default: us}
    session: session
    identifier: {column: [type, number]}
    title: title
    status: {column: status, values: {IN_SENATE_COMM: referred}}
    introduced_date: introduced
    sponsors: sponsor
    subjects: topics
    prism_score: {column: lean, scale: [-1, 1]}
    prism_summary: gist
texts:
  file: texts.csv
  fields: {bill_id: bill, text: body}
"""
PEOPLE = """\
slug,Display Name,state,office,district,bioguide,ideology
ny-leg-401,William Quill,NY,SENATE,1.2E+01,,-0.4
state-new-york-bill-quill,Bill Quill,New York,new-york-state-senate,12.0,,
ny-leg-402,Ada Quill,NY,ASSEMBLY,12,\\N,
sample-member1,Sample Member1,CA,house,1,X000001,0.25
"""
BILLS = """\
id,state,session,type,number,title,status,introduced,sponsor,topics,lean,gist
1,NY,2025,S,100A,Parks,IN_SENATE_COMM,13/01/2025,state-new-york-bill-quill,"{Land,""Parks, state""}",-0.5,About parks
2.0,,119th,hr,1.0,Old title,signed,03/02/2025,sample-member1,,0.8,
3,NY,2026,S,100,Parks,IN_SENATE_COMM,13/01/2025,ny-leg-401,"{Land,""Parks, state""}",,
4,NY,2025,A,7,Roads,,,Quill,,NULL,
"""
TEXTS = 'bill,body\n1,"Section 1. The parks shall be open to all.\n\nSection 2. This act takes effect at once."\n2,\n'


def exports(folder, map_=MAP, people=PEOPLE, bills=BILLS, texts=TEXTS):
    files = {"map.yaml": map_, "people.csv": people, "bills.csv": bills, "texts.csv": texts}
    return write(folder, {name: text.encode() for name, text in files.items()}) / "map.yaml"


def sources(folder):
    write(folder, {"roster.json": roster([1]), "hr1.xml": billstatus(1)})
    write_new_york(folder / "senate.json", new_york_member(9, "William J. Quill", 12, "SENATE"))
    return folder


def scores(hopper):
    return hopper.rows(
        "SELECT identifier, source, title, b.status, prism_score, prism_summary FROM entities_bills b ORDER BY 1"
    )


@pytest.mark.slow
def test_an_old_database_ranks_lowest_and_keeps_its_scores_and_slugs(new_hopper, tmp_path):
    hopper, old, live = new_hopper(), exports(tmp_path / "old"), sources(tmp_path / "live")
    staged = hopper("import", "--map", old, "--json")
    assert (staged.counts("bill"), staged.counts("text")) == ({"inserted": 4}, {"inserted": 1, "skipped": 1})
    hopper("promote")
    assert scores(hopper) == [
        ("A 7", "legacy", "Roads", "INTRODUCED", None, None),
        ("HR 1", "legacy", "Old title", "ENACTED", 80, None),
        ("S 100", "legacy", "Parks", "REFERRED", -50, "About parks"),
    ]
    queue = "SELECT q.status FROM scoring_queue q JOIN entities_bills ON id = bill_id ORDER BY identifier"
    assert hopper.column(queue) == ["pending", "done", "done"]
    assert hopper.column("SELECT subject FROM bill_subjects ORDER BY 1") == ["Land", "Parks, state"]
    assert hopper.one("SELECT introduced_date::text FROM entities_bills WHERE identifier = 'HR 1'") == "2025-02-03"
    assert hopper.one("SELECT text FROM bill_texts").startswith("Section 1. The parks")
    assert (hopper.count("people"), hopper.count("bill_sponsorships WHERE legislator_id IS NULL")) == (3, 0)

    written = hopper.row_versions()
    hopper("import", "--map", old)
    hopper("promote")
    assert hopper.row_versions() == written

    hopper.load(live)
    assert scores(hopper)[1] == ("HR 1", "federal", "Example Act 1", "REFERRED", 80, None)
    assert hopper.rows(
        "SELECT display_name, ideology_score FROM people JOIN entities_legislators ON people_slug = slug ORDER BY 1"
    ) == [("Ada Quill", None), ("Sample Member1", 0.25), ("William J. Quill", -0.4)]
    slug = hopper.one("SELECT slug FROM people WHERE display_name = 'William J. Quill'")
    with patch.dict("os.environ", hopper.env), TestClient(create_app(load_settings(), False)) as site:
        for old_slug in ("ny-leg-401", "state-new-york-bill-quill"):
            assert site.get(f"/legislators/{old_slug}/", follow_redirects=False).headers["location"] == (
                f"/legislators/{slug}/"
            )
        bill_id = hopper.one("SELECT id FROM entities_bills WHERE identifier = 'S 100'")
        page = site.get(f"/bills/{bill_id}/").text
        assert "Estimate: -50" in page
        assert "About parks" in page

    other = new_hopper()
    other.load(live)
    other("import", "--map", old)
    other("promote")
    assert other.content() == hopper.content()


def test_a_bad_row_waits_for_a_corrected_map(hopper, tmp_path):
    uncorrected = exports(tmp_path, MAP.replace("IN_SENATE_COMM: referred", "x: y"))
    failed = hopper("import", "--map", uncorrected, "--json", expect=1)
    assert failed.counts("bill") == {"inserted": 2, "quarantined": 2}
    assert "translate it under `values`" in failed.json[0]["warnings"][0]
    assert "only `hopper import --map`" in hopper("failures", "retry").out
    corrected = exports(tmp_path, MAP.replace("scale: [-1, 1]", "scale: [1, -1]"))
    assert hopper("import", "--map", corrected, "--json").counts("bill") == {
        "inserted": 2,
        "updated": 1,
        "unchanged": 1,
    }
    assert hopper.count("scrape_failures WHERE resolved_at IS NULL") == 0


def test_rows_staged_under_a_wrong_name_give_way_to_their_correction(hopper, tmp_path):
    hopper.load(sources(tmp_path / "live"))
    # The scores and text of HR 2 land on HR 1, which a source has. A 70 is another bill than A 7, though of its id.
    texts, bills = TEXTS.replace("\n1,", "\n2,").removesuffix("2,\n"), BILLS.replace("hr,1.0", "hr,2")
    hopper("import", "--map", exports(tmp_path, bills=BILLS.replace("A,7,Roads", "A,70,Rails"), texts=texts))
    hopper("promote")
    corrected = exports(tmp_path, bills=bills, texts=texts)
    [warning] = hopper("import", "--map", corrected, "--json").json[0]["warnings"]
    assert "bills.csv no longer gives: 1. They stay." in warning
    hopper("import", "--map", exports(tmp_path, bills=bills + "5,NY\n", texts=texts), "--full", expect=1)
    for kind in ("bill", "text"):
        assert hopper.column(f"SELECT identifier FROM legacy_{kind}_staging WHERE retired_at IS NOT NULL") == ["HR 1"]

    hopper("import", "--map", exports(tmp_path, bills=bills, texts=texts), "--full")
    hopper("promote")
    assert hopper.rows(
        "SELECT identifier, prism_score, q.status, EXISTS (SELECT FROM bill_texts WHERE bill_id = b.id) "
        "FROM entities_bills b JOIN scoring_queue q ON bill_id = b.id WHERE NOT hidden ORDER BY 1"
    ) == [
        ("A 7", None, "pending", False),
        ("HR 1", None, "pending", False),
        ("HR 2", 80, "done", True),
        ("S 100", -50, "done", False),
    ]


def test_an_archived_session_thaws_with_its_old_rows(hopper, tmp_path):
    hopper.env["HOPPER_TODAY"] = "2027-03-01"
    hopper("import", "--map", exports(tmp_path))
    hopper("promote")
    before = hopper.content(), scores(hopper)
    file = hopper("prune", "--archive", "ny/2025-2026", "--json").json[0]["file"]
    assert hopper.count("legacy_bill_staging") == 1
    thawed = hopper("import", file, "--json")
    assert (thawed.counts("bill"), thawed.counts("text")) == ({"inserted": 3}, {"inserted": 1})
    hopper("promote")
    assert (hopper.content(), scores(hopper)) == before


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("title: title", "titel: title", "line 18, bills.fields.titel: unknown field `titel`; did you mean title"),
        ("title: title", "title: heading", "line 18, bills.fields.title: bills.csv has no column 'heading'"),
        ("    title: title\n", "", "line 13, bills.fields: it lacks the field `title`"),
        ("title: title", "title:", "line 18, bills.fields.title: expected `mapping`"),
        ("title: title", "title: {column: title, pattern: '('}", "line 18, bills.fields.title.pattern: it is no reg"),
        ("title: title", "session: title", "line 18 gives `session` a second time"),
        ("[-1, 1]", "[1, 1]", "line 23, bills.fields.prism_score.scale: give the two old scores"),
        ("    id: id\n", "", "line 26, texts.fields.bill_id: it needs `id`"),
        ("file: texts.csv", "file: gone.csv", "line 26, texts.file: .*gone.csv cannot be read"),
        ("people:", "persons:", "line 1, persons: unknown field"),
        ("people:", "people: [", "(?s)YAML is broken.*line 3"),
        (MAP, "", "line 1: it names no export"),
    ],
)
def test_a_wrong_map_is_refused_with_its_line(tmp_path, right, wrong, said):
    with pytest.raises(UsageError, match=said):
        load_map(exports(tmp_path, MAP.replace(right, wrong)))


@pytest.mark.parametrize(
    ("export", "right", "wrong", "said"),
    [
        ("people", "ny-leg-401", "../../etc", "not a slug"),
        ("people", "ASSEMBLY,12", "ASSEMBLY,", "neither a district nor an id"),
        ("bills", "-0.5", "-50", "not a number from -1 to 1"),
        ("bills", "NY,2026", "NY,spring", "session 'spring' is not known"),
        ("bills", "13/01/2025", "01/01/2025", "day first or month first"),
        ("texts", "\n1,", "\n9,", "has the id '9'"),
        ("texts", "\n2,", "\n3,Another text.", "same bill and version"),
        ("people", "ny-leg-402", "ny-leg-401", "same slug"),
    ],
)
def test_a_doubtful_cell_is_never_guessed(tmp_path, export, right, wrong, said):
    text = {"people": PEOPLE, "bills": BILLS, "texts": TEXTS}[export]
    column_map, files = load_map(exports(tmp_path, **{export: text.replace(right, wrong)}))
    pieces = Exports(column_map, files).format_of(export).split(files[export])
    [error] = [piece.error for piece in pieces if isinstance(piece, Broken)]
    assert said in error


def test_a_session_is_found_by_its_year_or_number():
    typed = [("ny", "2026"), ("tx", "2025"), ("us", "119th Congress"), ("us", "2026"), ("al", "1999 Regular Session")]
    assert [sessions.describe(*one).start_year for one in typed] == [2025, 2025, 2025, 2025, 1999]
    assert sessions.describe("ny", "2026").name == "2025-2026"
    with pytest.raises(BadInput):
        sessions.describe("us", "current")


@pytest.mark.parametrize("body", ["A line.\n" * 300, "<p>A tag.</p>" * 300])
def test_a_text_past_the_limit_does_not_replace_a_good_one(hopper, tmp_path, body):
    hopper("import", "--map", exports(tmp_path))
    with patch("hopper.files.text.limits.MOST_LINES_OR_TAGS", 200):
        refused = hopper("import", "--map", exports(tmp_path, texts=f'bill,body\n1,"{body}"\n'), expect=1)
    assert "the limit for one text" in refused.err
    hopper("promote")
    assert hopper.one("SELECT text FROM bill_texts").endswith("This act takes effect at once.")
