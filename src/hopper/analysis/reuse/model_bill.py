"""`hopper match`: the bills that share text with a file."""

from datetime import date
from pathlib import Path
from typing import Any

from hopper.analysis.reuse import texts
from hopper.analysis.reuse.comparison import FEWEST_SHARED, Comparison
from hopper.analysis.reuse.replies import Passage
from hopper.analysis.reuse.shingles import SHINGLE_WORDS, Shingled, plain
from hopper.core import progress
from hopper.core.errors import BadInput, HopperError, UsageError
from hopper.core.outcome import Outcome
from hopper.db.connection import Connection, holding_lock, is_locked, rows, value
from hopper.files.documents import MEGABYTE
from hopper.files.text.extraction import from_users_file, is_plain_or_html
from hopper.queries.replies import BillName
from hopper.records import Status

_LARGEST_FILE = 64 * MEGABYTE
#: Four times the longest real bill, a New York budget.
_LONGEST_TEXT = 16 * MEGABYTE
#: One look-up can afford to read far more holders than each of a hundred thousand can.
_MOST_HOLDERS = 5000
_TEXTS_IN_MEMORY = 50
_BILLS = "SELECT * FROM entities_bills WHERE id = ANY(%s) ORDER BY introduced_date, jurisdiction, session, identifier"


class Appearance(BillName):
    title: str
    status: Status
    introduced_date: date | None
    score: float
    share_of_file: float
    share_of_bill: float
    shared_words: int
    #: `text` is the file's wording, and `other_text` the bill's.
    passages: list[Passage]


def _check_size(path: Path, size: int, limit: int) -> None:
    if size > limit:
        raise HopperError(f"{path} is over the limit of {limit // MEGABYTE} MB. Split it, and match each part.")


def read_model(path: Path) -> Shingled:
    try:
        with path.open("rb") as file:
            body = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise UsageError(f"{path} cannot be opened ({error.strerror}). Name a text, HTML, PDF or Word file.") from None
    # Judged by its bytes where they are its text, since cleaning it is what takes the time.
    _check_size(path, len(body), _LONGEST_TEXT if is_plain_or_html(body) else _LARGEST_FILE)
    try:
        text = from_users_file(body)
    except BadInput as error:
        raise HopperError(f"{path} cannot be read: {error}. Save it as text, HTML, PDF or .docx.") from None
    _check_size(path, len(text), _LONGEST_TEXT)
    model = Shingled(plain(text))
    if len(model.distinct) < FEWEST_SHARED:
        raise HopperError(
            f"{path} has too few words to match; it takes over {FEWEST_SHARED + SHINGLE_WORDS}, without repeats. "
            "Give more of the text, or look for a phrase with the site's search."
        )
    return model


def appearances(db: Connection, model: Shingled, threshold: float) -> list[Appearance]:
    """Earliest first. Texts that are new are indexed first, unless an analysis is doing that now."""
    if not is_locked(db, texts.LOCK):
        with holding_lock(db, texts.LOCK):
            texts.index_texts(db, Outcome("all", "match"))
    if not value(db, "SELECT EXISTS (SELECT FROM reuse_texts)"):
        raise HopperError("No bill has a text yet. Run `hopper run --all`, or see docs/texts.md.")
    index = texts.load_index(db, [model.fingerprints])
    weights, candidates = index.look_up(model.fingerprints, threshold, _MOST_HOLDERS)
    found: dict[int, dict[str, Any]] = {}
    for start in range(0, len(candidates), _TEXTS_IN_MEMORY):
        progress.report("comparing", start, len(candidates))
        batch = [bill_id for bill_id, _ in candidates[start : start + _TEXTS_IN_MEMORY]]
        for bill_id, text in texts.indexed_texts(db, batch):
            if (compared := Comparison(model, text, weights)).is_match(threshold):
                found[bill_id] = {
                    "score": round(compared.score, 4),
                    "share_of_file": round(compared.share_of_one, 4),
                    "share_of_bill": round(compared.share_of_other, 4),
                    "shared_words": sum(passage.words for passage in compared.passages),
                    "passages": [Passage.within(passage, model.text, text.text) for passage in compared.passages],
                }
    return [Appearance(**bill, **found[bill["id"]]) for bill in rows(db, _BILLS, [list(found)])]
