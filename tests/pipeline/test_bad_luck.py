"""Single cases of what the fault rounds and the fuzzer look for at random. All input is constructed."""

import gzip
import json

import pytest

from hopper.core.errors import BadInput
from hopper.files import decoding, spreadsheets, unpacking
from hopper.files.documents import MEGABYTE, Document
from hopper.ingest import privacy
from hopper.sources.openstates import json_stream
from tests.builders import billstatus, roster, write
from tests.fakes import congress, fec, govinfo, openstates, site, usaspending
from tests.fakes.server import ERROR_PAGE, Answer
from tests.faults.specimens import MAKERS, files_of
from tests.people_files import person, yaml_files


def spoiled(source, name, n, sound, bad):
    files = files_of(MAKERS[source](n)[name])
    assert any(sound.encode() in body for body in files.values())
    return {f"{n}/{path}": body.replace(sound.encode(), bad.encode()) for path, body in files.items()}


def test_no_value_stops_the_records_beside_it(hopper, tmp_path):
    long_name = "".join(map(chr, range(0x4E00, 0x5E00)))
    sponsored = openstates.Bill("HB 1", sponsors=((long_name, True),))
    files = {
        "roster.json": roster([fec.member(1)]),
        **yaml_files([person(1)]),
        "far offset.xml": billstatus(1, stamp="2025-01-01T00:00:00+23:59"),
        "year one.json": json.dumps({"members": [congress.member(2, stamp="0001-01-01T00:00:01+14:00")]}).encode(),
        "endless congress.xml": billstatus(2, congress=10**10),
        **openstates.scraper_files([sponsored, openstates.Bill("HB 2", session=f"2026s{10**10}")]),
        "cm26.txt": fec.text_file([fec.cm(), fec.cm(), "C0\0|short"]),
        **spoiled("fec", "API linkages", 11, fec.candidate_id(1), ""),
        **spoiled("fec", "API contributions", 12, "10.01", str(10**13)),
        **spoiled("usaspending", "districts", 13, '"place_of_performance"', "1.5"),
    }
    hopper("import", write(tmp_path / "in", files), expect=1)
    hopper("promote", "--skip-refresh", expect=None)

    assert hopper.column("SELECT identifier FROM entities_bills") == ["HR 1"]
    assert hopper.count("people") == 3
    assert len(hopper("failures", "--json").json) == 7


def test_reading_the_list_again_does_not_undo_a_members_detail(hopper):
    with congress.FakeCongress() as api:
        hopper.point("federal", "congress", api.url)
        hopper.env["CONGRESS_API_KEY"] = congress.KEY
        api.members[119] = [congress.member(1)]
        hopper("ingest", "federal", "congress-members")
        api.members[119].append(congress.member(2))
        hopper("ingest", "federal", "congress-members")
    hopper("promote", "members", "--skip-refresh")
    assert hopper.column("SELECT end_date::text FROM people_offices") == ["2027-01-03"] * 2


def test_the_letter_of_a_broken_reply_closes_when_its_bill_comes_by_another_way(hopper):
    with govinfo.FakeGovInfo() as bulk:
        hopper.point("federal", "bulk", bulk.url)
        bulk.publish(billstatus(1), zip=False)
        bulk.fail("119hr1.xml", Answer(billstatus(1)[:300]))
        hopper("ingest", "federal", "billstatus", expect=1)
        bulk.publish(billstatus(2, stamp="2026-08-02T00:00:00Z"))
        hopper("ingest", "federal", "billstatus", "--bill", "HR2")
        assert len(hopper("failures", "--json").json) == 1
        bulk.publish(billstatus(1))
        hopper("ingest", "federal", "billstatus")
    assert hopper("failures", "--json").json == []


def test_a_change_marker_that_is_no_text_fails_the_step_in_one_line(hopper):
    with usaspending.FakeUSAspending() as api:
        api.serve(hopper)
        api.totals[2026, "district"], api.last_updated = [usaspending.row("CA-01", 5)], {"day": 4}
        assert "is not text" in hopper("ingest", "usaspending", "districts", expect=1).err


def test_a_page_that_came_broken_is_fetched_again_although_its_head_is_the_same(hopper):
    broken = {1: ERROR_PAGE, 2: Answer(site.bill_page(2).partition("</table>")[0], headers={"ETag": "same"})}

    def page(number):
        whole = Answer(site.bill_page(number), headers={"ETag": "same"})
        return lambda asked: broken.pop(number, whole) if asked.method == "GET" else whole

    with site.Site({"/2026/list": site.list_page(1, 2, 3)} | {f"/2026/hb00{n}": page(n) for n in (1, 2, 3)}) as web:
        site.define(hopper, web, entry={"change_detection": "head"}, lists=site.LISTS)
        hopper("ingest", "sample", expect=None)
        web.requests.clear()
        hopper("ingest", "sample")
    assert sorted(asked.path[-1] for asked in web.asked_for("/hb") if asked.method == "GET") == ["1", "2"]
    assert hopper("failures", "--json").json == []


@pytest.mark.parametrize(
    ("read", "body"),
    [
        (decoding.read_json, b"[" + b"{}," * 99 + b"{}]"),
        (decoding.read_xml, b"<a>" + b"<b/>" * 101 + b"</a>"),
        (lambda document: list(spreadsheets.read_rows(document, ["id"])), b"id,name\n" + b"," * 101),
    ],
    ids=("JSON", "XML", "CSV"),
)
def test_too_many_values_are_refused_before_they_are_built(monkeypatch, read, body):
    read(Document.of("file", body))
    for module in (decoding, spreadsheets):
        monkeypatch.setattr(module, "MAX_VALUES", 100)
    with pytest.raises(BadInput, match="more than 100 values"):
        read(Document.of("file", body))


@pytest.mark.parametrize(("filler", "cause"), [(b"x", "over the limit"), (b",", "values")])
def test_a_stream_is_given_up_inside_a_bill_that_is_over_a_limit(monkeypatch, filler, cause):
    monkeypatch.setattr(json_stream, "MAX_RECORD_BYTES", 5 * MEGABYTE)
    # Read to its end, it would count as cut off.
    document = Document.of("bills.json", b'[{"title": "' + filler * 9 * MEGABYTE)
    with pytest.raises(BadInput, match=cause):
        list(json_stream.items(document))


@pytest.mark.parametrize("chunk", [1, 7, MEGABYTE])
def test_a_streams_depth_is_told_from_the_brackets_outside_its_strings(monkeypatch, chunk):
    monkeypatch.setattr(json_stream, "MEGABYTE", chunk)
    monkeypatch.setattr(json_stream, "_DEEPEST", 4)
    sound = [{"a\\": ['"[[[[[', "\\", "", "\n{{{{{", []]}] * 3
    assert list(json_stream.items(Document.of("file", json.dumps(sound).encode()))) == sound
    with pytest.raises(BadInput, match="levels deep"):
        list(json_stream.items(Document.of("file", json.dumps([*sound, ["]]]]", [[[]]]]]).encode())))


def test_an_archive_that_swells_is_not_searched_to_its_end(monkeypatch):
    swollen = Document.of("file.gz", gzip.compress(bytes(MEGABYTE)))
    assert not privacy.may_hide_people(swollen)
    monkeypatch.setattr(unpacking, "_ALWAYS_ALLOWED_BYTES", 0)
    assert privacy.may_hide_people(swollen)
