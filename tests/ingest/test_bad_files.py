"""Bad files and records, and the limits on input. All fixtures are constructed."""

import gzip
import io
import random
import tarfile
import zipfile

import pytest
import yaml

from hopper.files import documents, unpacking
from tests.builders import bills, billstatus, person, roster, tarred, write, zipped
from tests.ingest.importing import LATER, imported


def _noisy(count):
    """Incompressible, so that cutting the archive in half leaves whole files before the cut."""
    return {
        f"{number}.xml": billstatus(number, title=random.Random(number).randbytes(2000).hex())
        for number in range(1, count + 1)
    }


def _flipped(body, position):
    return body[:position] + bytes([body[position] ^ 0xFF]) + body[position + 1 :]


def _nested(body, times):
    return _nested(zipped({"inner.zip": body}), times - 1) if times else body


ENTITY = b'<!DOCTYPE billStatus [<!ENTITY e SYSTEM "secret.txt">]><billStatus>'
BAD_FILES = {
    "cut.zip": (zipped(bills([1, 2]))[:-60], "cut off or corrupt"),
    "cut.tar.gz": (tarred(_noisy(3))[:-3000], "cut off or corrupt"),
    "cut.tar.xz": (tarred(_noisy(3), "w:xz")[:-3000], "cut off or corrupt"),
    "picture.json": (b"\x89PNG\r\n\x1a\n" + random.Random(1).randbytes(2000), "not text in UTF-8"),
    "cut-between-files.tar": (tarred(bills([1, 2]), "w")[:2048], "cut off or corrupt"),
    "bad-checksum.tar.gz": (_flipped(tarred(bills([1])), -6), "cut off or corrupt"),
    "corrupt.zip": (_flipped(zipped(_noisy(1)), 900), "cut off or corrupt"),
    "corrupt-bzip2.zip": (_flipped(zipped(_noisy(1), zipfile.ZIP_BZIP2), 60), "cut off or corrupt"),
    "corrupt-lzma.zip": (_flipped(zipped(_noisy(1), zipfile.ZIP_LZMA), 60), "cut off or corrupt"),
    "page.xml": (b"<!DOCTYPE html><html><body>Down for maintenance</body></html>", "HTML page"),
    "page.zip": (b"<html><body>Sign in</body></html>", "HTML page"),
    "broken.xml": (billstatus()[:-40], "XML is broken or cut off"),
    "nul.xml": (billstatus().replace(b"Example Act", b"Example\0Act"), "NUL byte"),
    "entity.xml": (billstatus().replace(b"<billStatus>", ENTITY).replace(b"Example Act", b"&e;"), "entities"),
    "deep.xml": (billstatus(extra="<a>" * 150 + "x" + "</a>" * 150), "nested more than"),
    "deep.json": (roster([1])[:-2] + b', "x": ' + b"[" * 100_000 + b"]" * 100_000 + b"}]", "nested more than"),
    "deep.yaml": (yaml.safe_dump([person(1)]).encode() + b"  x: " + b"[" * 100_000, "nest"),
    "cut.json": (roster([1, 2])[:-30], "JSON is broken or cut off"),
    "empty.json": (b"", "is empty"),
    "letter.txt": (b"Dear committee,", "not a format that Hopper reads"),
    "holiday.zip": (zipped({"README": b"Pictures"}), "not a format that Hopper reads"),
    "matryoshka.zip": (_nested(billstatus(), 6), "nested more than"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_gets_one_line_and_is_kept(hopper, tmp_path, name):
    body, cause = BAD_FILES[name]
    [line] = hopper("import", write(tmp_path / name, body), expect=1).err.splitlines()
    assert name in line
    assert cause in line
    assert "good copy" in line or "See " in line
    assert hopper.one("SELECT body FROM raw_ingest") == body
    assert hopper.count("scrape_failures") == 1


def test_what_precedes_a_cut_is_kept_and_a_good_copy_closes_the_letter(hopper, tmp_path):
    whole, path = tarred(_noisy(40)), tmp_path / "bills.tar.gz"
    kept = imported(hopper, write(path, whole[: len(whole) // 2]), expect=1).counts("bill")["inserted"]
    assert 0 < kept < 40
    imported(hopper, path, expect=1)
    assert imported(hopper, write(path, whole)).counts("bill") == {"inserted": 40 - kept, "unchanged": kept}
    assert hopper("failures", "--json").json == []


@pytest.mark.parametrize(("good", "status"), [(19, 0), (18, 1)])
def test_one_bad_record_spares_its_neighbours_and_over_five_percent_fails(hopper, tmp_path, good, status):
    files = {"0.xml": billstatus(99).replace(b"2025-02-03</intro", b"soon</intro")} | bills(range(1, good + 1))
    result = imported(hopper, write(tmp_path / "bills.zip", zipped(files)), expect=status)
    assert result.counts("bill") == {"inserted": good, "quarantined": 1}
    assert hopper.one("SELECT read, quarantined FROM pipeline_runs") == (good + 1, 1)
    assert "'soon' is not a date" in hopper("failures").out


def test_a_bad_update_does_not_replace_a_good_record(hopper, tmp_path):
    hopper("import", write(tmp_path / "good.xml", billstatus()))
    spoiled = billstatus(stamp=LATER).replace(b"<title>", b"<title><odd>x</odd>")
    hopper("import", write(tmp_path / "bad.xml", spoiled), expect=1)
    assert hopper.one("SELECT detail_json->>'title' FROM federal_bill_staging") == "Example Act 1"


def test_an_older_copy_does_not_close_a_newer_records_letter(hopper, tmp_path):
    spoiled = billstatus(stamp=LATER).replace(b"2025-02-03</intro", b"soon</intro")
    hopper("import", write(tmp_path / "bad.xml", spoiled), expect=1)
    hopper("import", write(tmp_path / "older.xml", billstatus()))
    assert len(hopper("failures", "--json").json) == 1
    hopper("import", write(tmp_path / "mended.xml", billstatus(stamp=LATER)))
    assert hopper("failures", "--json").json == []


def test_a_nul_inside_json_text_is_dropped_with_a_warning(hopper, tmp_path):
    entry = person(1) | {"name": {"first": "Sam\0ple", "last": "Back\\u0000slash"}}
    assert "NUL" in hopper("import", write(tmp_path / "roster.json", roster([entry]))).err
    hopper("promote")
    assert hopper.one("SELECT display_name FROM people") == "Sample Back\\u0000slash"


def test_a_record_over_the_limit_is_refused_unread(hopper, tmp_path, monkeypatch):
    monkeypatch.setattr(documents, "MAX_RECORD_BYTES", 50_000)
    big = write(tmp_path / "big.xml", billstatus(title="long " * 10_000))
    assert "over the limit" in hopper("import", big, expect=1).err


@pytest.mark.parametrize("pack", [zipped, tarred, lambda files: gzip.compress(files["a"])])
def test_an_archive_that_swells_is_refused(hopper, tmp_path, monkeypatch, pack):
    monkeypatch.setattr(unpacking, "_ALWAYS_ALLOWED_BYTES", 1 << 20)
    result = hopper("import", write(tmp_path / "bomb", pack({"a": b" " * (4 << 20)})), expect=1)
    assert "unpacks to more than" in result.err


def test_yaml_aliases_cannot_swell(hopper, tmp_path):
    laughs = "".join(f"  l{n + 1}: &l{n + 1} [{', '.join([f'*l{n}'] * 9)}]\n" for n in range(12))
    text = yaml.safe_dump([person(1)]) + "  l0: &l0 [a]\n" + laughs
    assert "unfolds" in hopper("import", write(tmp_path / "roster.yaml", text.encode()), expect=1).err


def test_links_in_an_archive_are_not_followed(hopper, tmp_path):
    link = tarfile.TarInfo("2.xml")
    link.type, link.linkname = tarfile.SYMTYPE, str(write(tmp_path / "outside.xml", billstatus(2)))
    buffer = io.BytesIO(tarred(bills([1]), "w"))
    with tarfile.open(fileobj=buffer, mode="a") as archive:
        archive.addfile(link)
    assert imported(hopper, write(tmp_path / "in.tar", buffer.getvalue())).counts("bill") == {"inserted": 1}


def test_a_missing_path_is_wrong_usage(hopper, tmp_path):
    assert "does not exist" in hopper("import", tmp_path / "nowhere", expect=2).err
