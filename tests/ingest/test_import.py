"""Staging from files: the checks of the bytes and of the content. All fixtures are constructed."""

import gzip
import json
import os

import pytest

from hopper.ingest import known_bills
from hopper.sourcekit.formats import Shape
from tests.builders import bills, billstatus, person, roster, tarred, write, zipped
from tests.ingest.importing import LATER, imported


@pytest.mark.parametrize(
    "pack",
    [
        lambda files: files,
        zipped,
        tarred,
        lambda files: tarred(files, "w"),
        lambda files: tarred(files, "w:xz"),
        lambda files: tarred(files, "w:bz2"),
        lambda files: {f"{name}.gz": gzip.compress(body) for name, body in files.items()},
        lambda files: tarred({"inner.zip": zipped(files)}),
        lambda files: zipped(files | {"__MACOSX/._a.xml": b"\0\5", ".DS_Store": b"\0"}),
    ],
    ids=["folder", "zip", "tar.gz", "tar", "tar.xz", "tar.bz2", "gz", "nested", "from a Mac"],
)
def test_archives_are_recognised_by_content(hopper, tmp_path, pack):
    result = imported(hopper, write(tmp_path / "no-telling-name", pack(bills([1, 2, 3]))))
    assert result.counts("bill") == {"inserted": 3}
    assert not result.json[0]["warnings"]


def test_import_writes_no_canonical_row(hopper, tmp_path):
    hopper("import", write(tmp_path / "in", bills([1]) | {"roster.json": roster([1])}))
    assert (hopper.count("federal_bill_staging"), hopper.count("federal_member_staging")) == (1, 1)
    assert not any(hopper.content().values())


def test_unchanged_bytes_are_not_kept_or_split_again(hopper, tmp_path):
    path = write(tmp_path / "bills.zip", zipped(bills([1, 2])))
    hopper("import", path)
    assert imported(hopper, path).counts("bill") == {"unchanged": 2}
    assert hopper.count("raw_ingest") == 1


def test_a_session_that_comes_again_with_new_stamps_is_not_parsed_again(hopper, tmp_path, monkeypatch):
    monkeypatch.setattr(known_bills, "_WORTH_READING_AFTER", 0)
    hopper("import", write(tmp_path / "a.zip", zipped(bills([1, 2, 3], summary=""))))
    parsed, record = [], Shape.record
    monkeypatch.setattr(Shape, "record", lambda shape, payload: parsed.append(payload) or record(shape, payload))
    later = bills([1, 2], summary="", stamp=LATER) | bills([3], summary="", stamp=LATER, title="Changed")
    assert imported(hopper, write(tmp_path / "b.zip", zipped(later))).counts("bill") == {"unchanged": 2, "updated": 1}
    assert {payload["number"] for payload in parsed} == {"3"}


def test_bytes_that_come_back_are_read_again(hopper, tmp_path):
    path = tmp_path / "roster.json"
    for moment, party in enumerate(["Teapot", "Biscuit", "Teapot"], 1):
        os.utime(write(path, roster([person(1, party=party)])), (moment, moment))
        hopper.load(path)
        assert hopper.one("SELECT party FROM entities_legislators") == party


def test_moved_stamps_and_reordered_lists_change_nothing(hopper, tmp_path):
    def about(*names):
        items = "".join(f"<item><name>{name}</name></item>" for name in names)
        return f"<subjects><legislativeSubjects>{items}</legislativeSubjects></subjects>"

    hopper.load(write(tmp_path / "a", bills([1], extra=about("Tea", "Rice")) | {"roster.json": roster([1])}))
    before = hopper.row_versions()
    result = imported(hopper, write(tmp_path / "b", bills([1], extra=about("Rice", "Tea"), stamp=LATER)))
    assert result.counts("bill") == {"unchanged": 1}
    assert hopper("promote", "--json").json[-1]["read"] == 0
    assert hopper.row_versions() == before


def test_an_older_record_never_replaces_a_newer_even_one_only_restamped(hopper, tmp_path):
    hopper("import", write(tmp_path / "july.xml", billstatus(title="Kept")))
    hopper("import", write(tmp_path / "september.xml", billstatus(title="Kept", stamp=LATER)))
    result = imported(hopper, write(tmp_path / "august.xml", billstatus(title="Old", stamp="2025-08-01T00:00:00Z")))
    assert result.json[0]["counts"][0]["reasons"] == {"older than the staged copy": 1}
    assert hopper.one("SELECT detail_json->>'title' FROM federal_bill_staging") == "Kept"


def test_a_tie_is_settled_alike_in_either_order(new_hopper, tmp_path):
    paths = [write(tmp_path / f"{title}.xml", billstatus(title=title)) for title in ("One", "Other")]
    winners = set()
    for order in (paths, paths[::-1]):
        hopper = new_hopper()
        for path in order:
            hopper("import", path)
        winners.add(hopper.one("SELECT detail_json->>'title' FROM federal_bill_staging"))
    assert len(winners) == 1


def test_a_stamp_in_the_next_century_does_not_block_updates(hopper, tmp_path):
    hopper("import", write(tmp_path / "slip.xml", billstatus(stamp="2202-01-01T00:00:00Z")))
    later = write(tmp_path / "later.xml", billstatus(title="Real", stamp="2026-08-06T12:00:00Z"))
    assert imported(hopper, later).counts("bill") == {"updated": 1}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_files_saved_on_windows_are_the_same_records(hopper, tmp_path, encoding):
    files = bills([1], title="Peña Act") | {"roster.json": json.dumps([person(1)], indent=1).encode()}
    hopper("import", write(tmp_path / "clean", files))
    saved = {name: body.decode().replace("\n", "\r\n").encode(encoding) for name, body in files.items()}
    result = imported(hopper, write(tmp_path / "saved", saved))
    assert (result.counts("bill"), result.counts("member")) == ({"unchanged": 1}, {"unchanged": 1})
