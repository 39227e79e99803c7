"""Shingles, the index, scores and families, on constructed texts."""

import pytest

from hopper.analysis.reuse.comparison import Comparison
from hopper.analysis.reuse.families import Link, grouped
from hopper.analysis.reuse.index import MOST_HOLDERS, Index, Sketch
from hopper.analysis.reuse.shingles import Shingled, plain
from hopper.files.text.extraction import from_users_file
from tests.reuse_sample import docx, edited, prose, run

MODEL = prose("model", 500)


def matches_of_first(*texts):
    shingled = list(map(Shingled, texts))
    prints = [text.fingerprints for text in shingled]
    index = Index([[Sketch(n, "", each) for n, each in enumerate(prints)]], sum(map(len, prints)), prints[:1])
    weights, candidates = index.look_up(prints[0], 0.2)
    compared = {n: Comparison(shingled[0], shingled[n], weights) for n, _ in candidates if n}
    return {n: found for n, found in compared.items() if found.is_match(0.2)}


def test_print_and_numbering_make_no_difference():
    clean = "the cafe shall file its first report with the board"
    printed = (
        "BE IT ENACTED BY THE PEOPLE OF OHIO:\n1 (a) The “Café” [-may-] {+shall+}\n2 (iv) ﬁle its first report,"
        " with the BOARD."
    )
    assert Shingled(plain(printed)).shingles.tolist() == Shingled(clean).shingles.tolist()
    assert len(Shingled(clean).shingles) == 7


@pytest.mark.parametrize("text", ["", "§ 12", "one two three", "法律" * 50])
def test_a_text_without_a_shingle_matches_nothing(text):
    assert matches_of_first(text, text, MODEL) == {}


def test_a_model_is_found_as_one_section_of_a_long_bill():
    long_bill = f"{prose(1, 4000)} — {edited(MODEL)} {prose(2, 4000)}"
    [(number, found)] = matches_of_first(MODEL, prose(3), long_bill).items()
    [passage] = found.passages
    assert (number, round(found.score, 1), passage.words) == (2, 0.8, 480)
    assert long_bill[passage.other_start : passage.other_end] == edited(MODEL).removesuffix(" otherwise")
    assert passage.text == MODEL[:400]


def test_two_long_bills_match_by_a_shared_section():
    [found] = matches_of_first(f"{prose(1, 4000)} {MODEL}", f"{MODEL} {prose(2, 4000)}").values()
    assert found.score < 0.2
    assert not found.is_match(0.2, by_section=False)


def test_a_clause_that_many_unrelated_bills_have_is_discounted():
    clause = prose("severability", 90)
    short = [f"{prose(n, 110)} {clause}" for n in (1, 2)]
    assert list(matches_of_first(*short)) == [1]
    assert matches_of_first(*short, *(f"{prose(n, 1000)} {clause}" for n in range(3, 33))) == {}


def test_boilerplate_is_no_passage_of_a_true_match():
    clause = prose("severability", 90)
    copies = [f"{MODEL} {prose(n, 50)} {clause}" for n in (1, 2)]
    [found] = matches_of_first(*copies, *(f"{prose(n, 1000)} {clause}" for n in range(3, 43))).values()
    assert [passage.words for passage in found.passages] == [500]


def test_a_much_copied_model_is_not_boilerplate():
    found = matches_of_first(*[MODEL] * (MOST_HOLDERS + 50))
    assert (len(found), {round(each.score, 2) for each in found.values()}) == (MOST_HOLDERS - 1, {1})
    hosts = [f"{prose(n, 3000)} {MODEL}" for n in range(25)]
    assert len(matches_of_first(*hosts)) == 24


def test_a_long_bill_with_two_models_does_not_unite_their_families():
    links = [Link(1, 2, 0.9), Link(3, 4, 0.9), Link(1, 9, 0.05), Link(3, 9, 0.04), Link(5, 6, 0.9), Link(4, 5, 0.5)]
    assert sorted(map(sorted, grouped(links))) == [[1, 2, 9], [3, 4, 5, 6]]


def test_word_is_read_with_its_changes_accepted():
    document = docx(
        run("The fe") + run("e is", '<w:strike w:val="0"/>') + "<w:r><w:tab/></w:r>" + run("one", "<w:strike/>"),
        f"<w:moveFrom>{run('Moved. ')}</w:moveFrom><w:ins>{run('Kept.')}</w:ins>{run(' Hidden.', '<w:vanish/>')}"
        "<w:del><w:r><w:delText>Deleted.</w:delText></w:r></w:del>",
    )
    assert from_users_file(document) == "The fee is [-one-]\nKept."


def test_a_piece_of_a_web_page_is_read_without_its_tags():
    assert from_users_file(b'<h1>Model Act</h1><span class="x">The fee is due.</span>') == "Model Act\nThe fee is due."
