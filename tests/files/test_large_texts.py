"""Texts far longer than any bill. `benchmarks/input_limits.py` has them at full size."""

import tracemalloc

import pytest

from hopper.analysis.reuse.model_bill import read_model
from hopper.cli import main
from hopper.core.errors import BadInput, HopperError
from hopper.files.text import redline as marks
from hopper.files.text.conventions import Conventions
from hopper.files.text.extraction import from_plain, from_users_file
from hopper.sources.defined.pages import read_page
from tests.builders import write, zipped

SENTENCE = "The board shall keep a record of each fee that any person has paid to the county. "


def test_one_long_paragraph_is_never_held_word_by_word(monkeypatch):
    monkeypatch.setattr(marks, "_SLICE_CHARACTERS", 10_000)
    text = SENTENCE.replace("of", " of") * 4000
    tracemalloc.start()
    cleaned = from_plain(text, Conventions())
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert cleaned == (SENTENCE * 4000).strip()
    assert peak < 8 * len(text)


@pytest.mark.parametrize(
    ("read", "make", "said"),
    [
        (from_users_file, lambda: b"a\n" * 1_000_001, "1,000,000 lines"),
        (from_users_file, lambda: b"<html>" + b"<b>a</b>" * 1_000_001, "1,000,000 tags"),
        (from_users_file, lambda: zipped({"word/document.xml": b"<p/>" * 1_000_001}), "1,000,000 tags"),
        (read_page, lambda: b"<html>" + b"<br>" * 2_000_001, "2,000,000 values"),
    ],
)
def test_too_many_lines_or_tags_are_refused_unread(read, make, said):
    with pytest.raises(BadInput, match=said):
        read(make())


def test_match_refuses_a_text_over_its_limit(tmp_path):
    with pytest.raises(HopperError, match="over the limit of 16 MB"):
        read_model(write(tmp_path / "model.txt", SENTENCE.encode() * 210_000))


def test_running_out_of_memory_gets_one_line(monkeypatch, capsys):
    monkeypatch.setattr("hopper.analysis.reuse.model_bill.read_model", lambda _: bytes(1 << 60))
    with pytest.raises(SystemExit, match="1"):
        main(["match", "model.txt"])
    assert capsys.readouterr().err.startswith("error: Hopper ran out of memory.")
