"""Every reader makes the same text of the same bytes. All fixtures are constructed."""

import json
import random
import string

import pytest

from hopper.core.charsets import as_text
from hopper.core.errors import BadInput
from hopper.files.decoding import read_json, read_text, read_xml, read_yaml
from hopper.files.documents import MEGABYTE, Document
from hopper.files.spreadsheets import read_rows
from hopper.files.text.extraction import from_users_file
from hopper.sources.defined.pages import read_page, text_of
from hopper.sources.fec import bulk_files
from hopper.sources.openstates import json_stream

NAME = "Nydia Velázquez Peña’s"
FILLER = "An ordinary line of plain words that says nothing about the encoding"


def _page(names):
    return '<html><meta charset="koi8-r"><body>' + "".join(f"<p>{name}</p>\n" for name in names)


#: How a list of names is written, and how the last is read back.
READERS = {
    "csv": (
        lambda names: "id,name\r\n" + "".join(f"1,{name}\r\n" for name in names),
        lambda document: list(read_rows(document, ["id", "name"]))[-1]["name"],
    ),
    "json": (lambda names: json.dumps(names, ensure_ascii=False), lambda document: read_json(document)[-1]),
    "streamed json": (
        lambda names: json.dumps(names, ensure_ascii=False),
        lambda document: list(json_stream.items(document))[-1],
    ),
    "yaml": (lambda names: "".join(f"- {name}\n" for name in names), lambda document: read_yaml(document)[-1]),
    "xml": (
        lambda names: f'<?xml version="1.0" encoding="utf-8"?><all>{"".join(f"<a>{n}</a>" for n in names)}</all>',
        lambda document: read_xml(document)[-1].text,
    ),
    "page": (_page, lambda document: text_of(read_page(document.read()).root.findall(".//p")[-1])),
    "bill text": (_page, lambda document: from_users_file(document.read()).splitlines()[-1]),
}


@pytest.mark.parametrize("reader", READERS)
def test_a_name_is_read_alike_in_each_encoding_however_late_it_comes(reader):
    write, read = READERS[reader]
    for lines_before in (1, 600):
        text = write([FILLER] * lines_before + [NAME])
        bodies = {name: text.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252")}
        bodies["big-endian"] = f"\ufeff{text}".encode("utf-16-be")
        assert {name: read(Document.of(name, body)) for name, body in bodies.items()} == dict.fromkeys(bodies, NAME)


def test_a_character_across_the_end_of_the_opening_is_not_taken_for_windows_text():
    for padding in range(16_380, 16_385):
        text = (FILLER * 300)[:padding] + "’ and more"
        assert Document.of("", text.encode()).encoding == "utf-8-sig"


@pytest.mark.parametrize("name", ["柑粳脸册" * 3, "Nguyễn Thị Ánh", "Kaʻū", "Губе Вагусо", "👩‍🔬 ✅", "86 ℃ 69 µm"])
def test_an_unusual_name_does_not_make_utf8_pass_for_windows_text(name):
    header = "id,name,current_party,current_district,current_chamber,given_name"
    for padding in range(2):
        document = Document.of("", f"{header}\n1,{name},,,,{' ' * padding}\n".encode())
        assert next(read_rows(document, ["id", "name"]))["name"] == name


@pytest.mark.parametrize("lines_between", [0, 600])
@pytest.mark.parametrize("saved", [("utf-8", "cp1252"), ("cp1252", "utf-8")])
def test_a_file_that_changes_its_encoding_is_refused_with_the_place(saved, lines_between):
    first, second = (f"{encoding},{NAME}\n".encode(encoding) for encoding in saved)
    body = b"id,name\n" + first + f"1,{FILLER}\n".encode() * lines_between + second
    with pytest.raises(BadInput, match=r"changes its encoding, after .*cp1252,Nydia Vel'"):
        list(read_rows(Document.of("", body), ["id", "name"]))


def test_windows_text_whose_bytes_could_be_utf8_in_places_is_read():
    assert read_text(Document.of("", "“JOSÉ” and the CAFÉ’s".encode("cp1252"))) == "“JOSÉ” and the CAFÉ’s"


def test_short_ascii_is_never_taken_for_utf16():
    drawn = random.Random(1)
    texts = ["A=$T8T^\n", *("".join(drawn.choices(string.printable[:95], k=8)) for _ in range(500))]
    assert [as_text(text.encode()) for text in texts] == texts


@pytest.mark.parametrize("stray", [b"\x9d", b"\xe9", b"\x9d\x9d"])
def test_a_stray_byte_in_an_fec_file_spoils_only_itself(stray):
    names = [b"ODD" + stray + b" PAC", "PEÑA PAC".encode()]
    body = b"".join(b"C0000000%d|%s%s\n" % (number, name, b"|" * 13) for number, name in enumerate(names))
    document = Document.of("cm20.txt", body)
    [pull] = next(found for found in bulk_files.FORMATS if found.recognises(document)).split(document)
    odd, plain = next(pull.chunks)
    assert f"ODD{'�' * len(stray)} PAC" in odd
    assert "PEÑA PAC" in plain


@pytest.mark.parametrize("padding", range(MEGABYTE - 32, MEGABYTE - 10, 3))
def test_a_nan_in_streamed_json_is_not_given(padding):
    saved = json.dumps(["x" * padding, 'a "NaN', float("nan"), float("-inf"), "NaN"])
    assert list(json_stream.items(Document.of("", saved.encode())))[1:] == ['a "NaN', None, None, "NaN"]


@pytest.mark.corpus
@pytest.mark.parametrize("saved", ["cp1252", "u16", "u16nobom", "u8bom"])
def test_the_saved_rosters_give_the_accents(hopper, corpus, saved):
    hopper.load(corpus.parent / "cases/files/encodings" / saved / "ky.csv")
    assert "Nydia Velázquez Peña" in hopper.column("SELECT display_name FROM people")
