import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hopper.files.text import diff
from hopper.files.text.diff import Change, compare


def edits(old, new):
    return [(change.removed, change.added) for change in compare(old, new).changes]


def test_a_change_is_whole_words_in_their_context():
    found = compare("The fee is $1,200.50 a year, paid in May.", "The fee is $1,300.50 a year, paid at once in May.")
    assert found.changes[0] == Change("The fee is ", "$1,200.50", "$1,300.50", " a year, paid")
    assert (len(found.changes), found.words_removed, found.words_added) == (2, 1, 3)


@pytest.mark.parametrize(
    "same",
    [
        "The\n“depart-\nment”  shall pay—\n(1) $5 ............ to it.",
        "THE “Department” SHALL PAY—(1) $5 to it.",
        "The ``department'' shall pay-- (1) $5 ... to it.",
        'The "department" {+shall+} [-may-] pay—(1) $5 to it.',
    ],
)
def test_layout_is_no_change(same):
    assert edits("The “department” shall pay—(1) $5 to it.", same) == []


def test_striking_a_word_removes_it():
    assert edits("It shall not apply.", "It shall [-not-] apply.") == [("not", "")]


def test_a_rewritten_passage_is_one_change():
    old, new = "Fees go to the general fund of this state.", "Fees are kept by the clerk who collects them."
    assert edits(old, new) == [("go to the general fund of this state", "are kept by the clerk who collects them")]


words = st.lists(st.sampled_from(["the", "fee", "of", "is", "due", "5", ";", ","]), max_size=80)


@settings(max_examples=100, deadline=None)
@given(words, words, words, st.sampled_from([7, diff._LONGEST_GAP]))
def test_the_changes_turn_the_old_text_into_the_new(shared, old, new, longest_gap):
    old, new = old + shared + new[:9], new + shared + old[:5]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(diff, "_LONGEST_GAP", longest_gap)
        patch.setattr(diff, "CONTEXT_WORDS", 1000)
        changes = compare(" ".join(old), " ".join(new)).changes
    assert bool(changes) == (old != new)
    for side, text in (("removed", old), ("added", new)) if changes else ():
        parts = [part for change in changes for part in (change.before, getattr(change, side))]
        assert " ".join([*parts, changes[-1].after]).split() == text
