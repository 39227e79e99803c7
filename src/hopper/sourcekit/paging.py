"""A list that is paged by offset. Rows shift between pages, so it is read again until it adds up to its count."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from hopper.core.errors import FetchError
from hopper.sourcekit.steps import Response

PASSES = 3


class Page(NamedTuple):
    #: Each with what tells it from the list's other rows.
    rows: list[tuple[object, Any]]
    #: The vendor's count of the whole list.
    total: int
    response: Response | None = None


@dataclass
class CountedList:
    vendor: str
    #: As in "rows of the members".
    what: str
    #: Takes the offset, from 0, and the number of the pass.
    read_page: Callable[[int, int], Page]
    total: int = 0

    def pages(self) -> Iterator[tuple[Any, list[Any]]]:
        """Each response that has rows not seen before, with those rows. The passes may add up together."""
        seen: set[object] = set()
        for attempt in range(PASSES):
            for page in self._one_pass(attempt):
                if new := {key: row for key, row in page.rows if key not in seen}:
                    seen |= new.keys()
                    yield page.response, list(new.values())
            if len(seen) >= self.total:
                return
        raise self._falls_short(len(seen), transient=True)

    def rows(self) -> list[Any]:
        """The list as it stood at one time: one pass must add up by itself."""
        for attempt in range(PASSES):
            pages = list(self._one_pass(attempt))
            rows = {key: row for page in pages for key, row in page.rows}
            if {page.total for page in pages} == {len(rows)}:
                return list(rows.values())
        raise self._falls_short(len(rows), transient=False)

    def _one_pass(self, attempt: int) -> Iterator[Page]:
        seen: set[object] = set()
        offset = 0
        while not offset or offset < self.total:
            page = self.read_page(offset, attempt)
            # The highest counts: a row that vanishes in mid-walk makes the next page skip another.
            self.total = max(page.total, self.total if offset or not page.rows else 0)
            yield page
            if (keys := {key for key, _ in page.rows}) <= seen:
                return
            seen |= keys
            offset += len(page.rows)

    def _falls_short(self, given: int, transient: bool) -> FetchError:
        counts = f"{self.vendor} counts {self.total:,} rows {self.what}, but gave {given:,} in {PASSES} passes"
        return FetchError(f"{counts}. Run it again later.", transient=transient)
