"""Selectors that would find a field's known rows, such as its actions, on one page."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from hopper.core.errors import BadInput
from hopper.repair import patterns, value_patterns
from hopper.repair.candidates import Candidate, containers, placed
from hopper.repair.cases import Case, Known, Row, part_key, value_on
from hopper.repair.page_text import Element, Route, Spot, path_of, spans_of
from hopper.repair.routes import landmarks, literal, select, steps_down, tag_of
from hopper.sourcekit.site_layouts import ROW_FIELDS, Selector
from hopper.sources.defined.extraction import texts
from hopper.sources.defined.pages import Page

_PROBES = 3
_MOST_FITS = 200
_MOST_WAYS = 12
_MOST_NEW_ROWS = 20
_ROW_HEIGHTS = 10
#: A line that does not fit a pattern is left out without a sign, so elements are preferred.
_LINES_COST = 4
#: How far from an action's description its date or chamber may stand, in characters or in text nodes.
_REACH, _NEIGHBOURS = 120, 8


def row_candidates(case: Case, field: str, known: Known, old: Sequence[Selector]) -> Iterator[Candidate]:
    main, *others = ROW_FIELDS[field]
    wanted = {part for one in old for part in one.row_parts}
    search = _Search(case, field, known, [main, *(part for part in others if part in wanted)], old)
    for probe in _probes(case, known.value, main):
        found = []
        for spot in case.spots(main, probe[main])[:4]:
            found += [*search.from_elements(probe, spot), *search.from_lines(probe, spot)]
        yield from found
        if found:
            return


def _probes(case: Case, rows: list[Row], main: str) -> list[Row]:
    """Complete rows that are found once on the page; not the last, which is often repeated."""
    times = Counter(row[main] for row in rows)
    shown = [row for row in rows if case.shows_row(row)]
    shown.sort(key=lambda row: (-len(row), times[row[main]], row is rows[-1]))
    return sorted(shown[:20], key=lambda row: (-len(row), len(list(case.text.elements_with(row[main])))))[:_PROBES]


class _Search:
    def __init__(self, case: Case, field: str, known: Known, parts: list[str], old: Sequence[Selector]) -> None:
        self._case, self._field, self._known, self._parts, self._old = case, field, known, parts, old
        self._least = 0.6 * sum(map(case.shows_row, known.value))
        self._fits: dict[tuple[Element, ...], list[Candidate]] = {}
        self._answers: dict[tuple[Element, str | None, str | None, str | None, str | None], list[str]] = {}
        values = {row[parts[0]] for row in known.value}
        if field == "actions":
            places = {element for value in values for element in case.text.elements_with(value)}
        else:
            places = {element for value in values for element in case.text.links.get(path_of(value), ())}
        #: The elements with a known row somewhere inside.
        self._holders = {holder for place in places for holder in (place, *place.iterancestors())}

    def from_elements(self, probe: Row, spot: Spot) -> Iterator[Candidate]:
        for row in islice((spot.element, *spot.element.iterancestors()), _ROW_HEIGHTS):
            if row.tag in ("body", "html") or len(self._case.text.text(row)) > len(spot.text) + 3 * _REACH:
                return
            # Two of its children hold known rows, so it is the list.
            if len(self._holders.intersection(row)) > 1 and self._field == "actions":
                return
            for container, step in containers(self._case, row):
                rows = select(container, f".{step.xpath}")
                holding = len(self._holders.intersection(rows))
                if row not in rows or holding < self._least or len(rows) - holding > holding + _MOST_NEW_ROWS:
                    continue
                steps = [(step, rows)]
                for heading in self._headings(rows):
                    test = f"[not(.//text()[normalize-space()={literal(heading)}])]"
                    steps.append((step.then(Route(0.2, test)), select(container, f".{step.xpath}{test}")))
                for way, nodes in steps:
                    if (key := (row, *nodes)) not in self._fits and len(self._fits) < _MOST_FITS:
                        self._fits[key] = self._fit(probe, spot, row, nodes)
                    yield from placed(self._case, container, self._fits.get(key, ()), way)

    def _headings(self, rows: list[Element]) -> list[str]:
        """A word by which a first row of column names can be left out."""
        text = self._case.text
        labels = [text.pieces[number].label for number in text.spans[rows[0]]]
        return [max(labels, key=len)] if labels and all(labels) and len(rows) > 1 else []

    def _fit(self, probe: Row, spot: Spot, row: Element, nodes: list[Element]) -> list[Candidate]:
        """Chooses each part's selector in turn, by how many known rows it then gives."""
        chosen: dict[str, Candidate] = {}
        got: list[Row] = [{} for _ in nodes]
        for part in self._parts:
            best = None
            for way in self._ways_to(part, probe, spot, row):
                rows = [so_far | self._read(part, way.selector, node) for so_far, node in zip(got, nodes, strict=True)]
                score = self._score(rows, [*chosen, part])
                if score[0] >= self._least and (not best or score > best[0]):
                    best = score, way, rows
                    if score >= (len(self._known.value), True, sum(part in known for known in self._known.value)):
                        break
            if best and best[0][2]:
                _, chosen[part], got = best
            elif part in probe and (part != "chamber" or self._near(part, probe[part], row, spot)):
                return []
        rows = [row for row in got if self._parts[0] in row]
        if not self._case.judge(self._field, rows, self._parts).agrees:
            return []
        selector = Selector(parts={part: way.selector for part, way in chosen.items()})
        return [Candidate(sum(way.cost for way in chosen.values()) / 2, selector)]

    def _ways_to(self, part: str, probe: Row, spot: Spot, row: Element) -> list[Candidate]:
        old = [Candidate(1, selector.parts[part]) for selector in self._old if part in selector.parts]
        if part not in probe:
            # With nothing to check it by, a part is read only from the row's own text.
            dates = re.findall(value_patterns.DATE, self._case.text.text(row)) if part == "date" else []
            by_form = [Candidate(2, Selector(pattern=value_patterns.date_like(dates[0])))] if len(dates) == 1 else []
            return [way for way in old if not (way.selector.css or way.selector.xpath)] + by_form
        places = [spot] if part == self._parts[0] else self._near(part, probe[part], row, spot)
        ways = sorted([*old, *(way for place in places for way in self._ways(part, place, row))], key=lambda w: w.cost)
        return list(islice((way for way in ways if self._read(part, way.selector, row)), _MOST_WAYS))

    def _read(self, part: str, selector: Selector, node: Element) -> Row:
        key = (node, selector.css, selector.xpath, selector.attribute, selector.pattern)
        if key not in self._answers:
            try:
                self._answers[key] = texts(self._case.page, node, selector)[:1]
            except BadInput:
                self._answers[key] = []
        try:
            [text] = self._answers[key]
            return {part: self._case.page.resolve(text) if part == "url" else text}
        except ValueError:
            return {}

    def _score(self, rows: list[Row], parts: Collection[str]) -> tuple[int, bool, int]:
        rows, part = [row for row in rows if self._parts[0] in row], list(parts)[-1]
        missing, _, exact = self._case.unmatched_rows(self._known, rows, parts)
        readable = [row for row in rows if part_key(part, row.get(part, ""))]
        if part == "date" and len(readable) < sum("date" in row for row in rows):
            return 0, False, 0
        return len(self._known.value) - len(missing), exact, len(readable)

    def _near(self, part: str, value: str, row: Element, main: Spot) -> list[Spot]:
        """The places of a date, chamber or name in this row, or else just before or after it."""
        text, inside = self._case.text, self._case.text.spans[row]
        before = range(inside.start - 1, max(-1, inside.start - 1 - 5 * _NEIGHBOURS), -1)
        after = range(inside.stop, min(len(text.pieces), inside.stop + 3))
        above = set(row.iterancestors())
        if self._field == "actions" and not main.start and re.fullmatch(r"\W*(\(.*\))?", main.text[main.end :]):
            # A description may name a date or a chamber of its own.
            above.update(main.element.iter())
        spots: list[Spot] = []
        # From each side, since the row before often has the same date and chamber.
        for numbers, most in ((inside, 2), (before, 1), (after, 1)):
            elements = (e for e in dict.fromkeys(text.pieces[number].parent for number in numbers) if e not in above)
            found = (Spot(e, text.text(e), *span) for e in elements for span in _spans(part, value, text.text(e))[:1])
            spots += islice(found, most)
        stamps = [
            Spot(element, stamp, 0, len(stamp), "datetime")
            for element in row.iter("time")
            if part == "date" and (stamp := element.get("datetime"))
        ]
        return stamps + spots

    def _ways(self, part: str, spot: Spot, row: Element) -> Iterator[Candidate]:
        """From the row to the part's element, and to the larger ones that hold nothing more."""
        text = self._case.text
        cuts: list[tuple[float, str | None]] = [(0, None)]
        # A row whose description a pattern missed would vanish. Such rows are left to `from_lines`.
        if not spot.fills and part != "description":
            cuts = list(patterns.cuts(spot, patterns.form_of(part, spot.text[spot.start : spot.end])))
            if part != "name" and spot.after.strip():
                # What follows is another part of this row.
                cuts = [(cost, pattern) for cost, pattern in cuts if pattern and not pattern.endswith("$")]
        alike = [spot.element]
        for element in () if spot.attribute else spot.element.iterancestors():
            if text.spans[element] != text.spans[spot.element] or row in alike:
                break
            alike.append(element)
        for depth, element in enumerate(reversed(alike)):
            for route in _from_row(row, element):
                # The first of several cells would slip to the next where it is blank.
                if route.xpath and select(row, route.xpath) != [element]:
                    continue
                for cost, pattern in cuts:
                    selector = Selector(xpath=route.xpath or None, pattern=pattern, attribute=spot.attribute)
                    yield Candidate(route.cost + cost + depth, selector)

    def from_lines(self, probe: Row, spot: Spot) -> Iterator[Candidate]:
        if self._field != "actions":
            return
        tried: set[tuple[str, str]] = set()
        for element in islice((spot.element, *spot.element.iterancestors()), _ROW_HEIGHTS):
            text = self._case.text.text(element)
            if text.count("\n") + 1 < self._least:
                continue
            found = [selector.pattern for selector in self._old if selector.pattern and selector.row_parts]
            for start, end in islice(spans_of(probe["description"], text), 2):
                spans = {"description": (start, end)}
                for part in self._parts[1:]:
                    offset = max(0, start - _REACH)
                    nearby = _spans(part, probe.get(part, ""), text[offset : end + _REACH])
                    outside = [(offset + s, offset + e) for s, e in nearby if not start <= offset + s < end]
                    if outside:
                        spans[part] = min(outside, key=lambda span: _distance(text, span, start, end))
                found += patterns.line_patterns(text, spans)
            here = Page(element, self._case.page.url)
            how = [Selector(pattern=pattern) for pattern in dict.fromkeys(found) if (text, pattern) not in tried]
            tried.update((text, pattern) for pattern in found)
            ways = [Candidate(_LINES_COST + rank / 10, way) for rank, way in enumerate(how) if self._reads(here, way)]
            yield from placed(self._case, element, ways)

    def _reads(self, page: Page, selector: Selector) -> bool:
        return self._case.judge(self._field, value_on(page, self._field, selector), self._parts).agrees


def _distance(text: str, span: tuple[int, int], start: int, end: int) -> tuple[int, int]:
    gap = text[span[1] : start] if span[0] < start else text[end : span[0]]
    return gap.count("\n") + (span[0] > start and "\n" in gap), len(gap) if span[0] < start else _REACH + len(gap)


def _spans(part: str, value: str, text: str) -> list[tuple[int, int]]:
    if part == "name":
        return [(0, len(text))] if part_key(part, text) == part_key(part, value) else list(spans_of(value, text))
    form = value_patterns.DATE if part == "date" else rf"\b(?:{value_patterns.CHAMBER})"
    return [found.span() for found in re.finditer(form, text) if part_key(part, found[0]) == part_key(part, value)]


def _from_row(row: Element, element: Element) -> Iterator[Route]:
    """Down into the row, or across to a neighbour or to the heading of a group of rows."""
    line = [element, *element.iterancestors()]
    if row in line:
        yield from (Route(step.cost, f".{step.xpath}" if step.xpath else "") for step in steps_down(row, element))
        yield Route(3, f"(.//{tag_of(element)})[last()]")
        return
    above = [row, *row.iterancestors()]
    ups = next(height for height, ancestor in enumerate(above) if ancestor.getparent() in line)
    if (shared := above[ups].getparent()) is element or shared is None:
        return
    branch = line[line.index(shared) - 1]
    is_before = shared.index(branch) < shared.index(above[ups])
    axis = f"{'../' * ups}{'preceding' if is_before else 'following'}-sibling::"
    place = list(above[ups].itersiblings(str(branch.tag), preceding=is_before)).index(branch) + 1
    steps = [Route(landmark.cost / 4, f"{landmark.xpath}[1]") for landmark in landmarks(branch)]
    for step in (*steps, Route(2, f"{tag_of(branch)}[{place}]")):
        for down in islice(steps_down(branch, element), 4):
            yield Route(3 + ups, axis).then(step).then(down)
