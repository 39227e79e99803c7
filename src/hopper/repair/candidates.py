"""Selectors that would find a field's known value on one page. Whether they hold on others is not judged here."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from hopper.repair import patterns
from hopper.repair.cases import NAME_FIELDS, Case, surname, unmatched
from hopper.repair.page_text import Element, Route, Spot, spans_of
from hopper.repair.routes import routes_to, select, steps_to_each
from hopper.repair.value_patterns import HONORIFIC
from hopper.sourcekit.site_layouts import Selector
from hopper.sources.defined.extraction import texts
from hopper.sources.defined.pages import Page

_SPOTS = 5
_PIECES_IN_AN_ITEM = 6
_CONTAINERS = 6
#: What a page prints first is more often the thing itself than a mention of it.
_PER_LATER_SPOT = 0.8


class Candidate(NamedTuple):
    cost: float
    selector: Selector


def placed(case: Case, element: Element, how: Iterable[Candidate], step: Route | None = None) -> Iterator[Candidate]:
    """Each way to read, at each of the best routes to the element."""
    if how := list(how):
        for route in routes_to(element, case.text):
            cost, xpath = route.then(step) if step else route
            for reading in how:
                yield Candidate(cost + reading.cost, replace(reading.selector, xpath=xpath))


def fitting(case: Case, field: str, element: Element, how: Iterable[Candidate]) -> list[Candidate]:
    """The ways to read that give the known value from this element."""
    here = Page(element, case.page.url)
    return [way for way in how if case.judge(field, _read(here, field, way.selector)).agrees]


def _read(page: Page, field: str, selector: Selector) -> str | list[str]:
    found = texts(page, page.root, selector)
    return list(dict.fromkeys(found)) if field in (*NAME_FIELDS, "subjects") else next(iter(found), "")


def old_ways(old: Sequence[Selector]) -> list[Candidate]:
    """The operator's own patterns know things about the site that a few pages may not show."""
    ways = dict.fromkeys((selector.pattern, selector.split) for selector in old if selector.pattern or selector.split)
    return [Candidate(0.2, Selector(pattern=pattern, split=split)) for pattern, split in ways]


def widened(case: Case, spot: Spot) -> Iterator[tuple[float, Spot]]:
    """The same value within each larger element, which may bring its label into view. Each comes with its cost."""
    yield 0, spot
    value, line = spot.text[spot.start : spot.end], spot.before + spot.text[spot.start : spot.end] + spot.after
    above = [] if spot.attribute else [element for element in spot.element.iterancestors() if element.tag != "html"]
    for height, element in enumerate(dict.fromkeys([*above[:3], *above[-1:]]), 1):
        text = case.text.text(element)
        for found in islice(re.finditer(re.escape(line), text), 3):
            start = found.start() + len(spot.before)
            yield 0.7 * height * (element.tag != "body"), Spot(element, text, start, start + len(value))


def single_candidates(case: Case, field: str, value: str, old: Sequence[Selector]) -> Iterator[Candidate]:
    for number, first in enumerate(case.spots(field, value)[:_SPOTS]):
        form = patterns.form_of(field, first.text[first.start : first.end])
        # A link's text more often names another page than this one.
        linked = 1.5 * (first.element.tag == "a" and not first.attribute)
        for wider, spot in widened(case, first):
            if field == "measure" and old_ways(old):
                # The pages at hand may all be of one kind, and only the old pattern knows the others.
                how = fitting(case, field, spot.element, old_ways(old))
            elif spot.fills:
                how = [Candidate(3 * bool(spot.attribute), Selector(attribute=spot.attribute))]
            else:
                cuts = [Candidate(cost, Selector(pattern=pattern)) for cost, pattern in patterns.cuts(spot, form)]
                how = fitting(case, field, spot.element, old_ways(old) + cuts)
            for cost, selector in placed(case, spot.element, how):
                yield Candidate(cost + linked + wider + _PER_LATER_SPOT * min(number, 3), selector)


def list_candidates(case: Case, field: str, known: list[str], old: Sequence[Selector]) -> Iterator[Candidate]:
    shown = [item for item in known if case.shows_item(field, item)]
    partial: list[Candidate] = []
    for number, spot in enumerate(case.spots(field, shown[0])[:_SPOTS]):
        whole = [*_from_one_text(case, field, shown, spot, old), *_from_elements(case, field, spot, old, partial)]
        yield from (Candidate(cost + _PER_LATER_SPOT * number, selector) for cost, selector in whole)
    yield from _unions(case, field, shown, partial, old)


def _from_one_text(
    case: Case, field: str, items: list[str], first: Spot, old: Sequence[Selector]
) -> Iterator[Candidate]:
    splits = [*dict.fromkeys(selector.split for selector in old if selector.split), *patterns.BETWEEN_NAMES]
    for wider, spot in widened(case, first):
        if len(items) > 1 and not any(spans_of(surname(items[-1]) or items[-1], spot.text)):
            continue
        line = spot.text[spot.start : spot.end] + spot.after
        ends = [end for item in items[-3:] for _, end in spans_of(surname(item) or item, line)]
        # A name may be printed more fully than it is known, so the list may start at its label and fill its line.
        starts = {spot.start, spot.start - len(re.split(rf":\s+|\bby\s+|{HONORIFIC} +", spot.before)[-1])}
        cuts: dict[str | None, float] = {None: 1} if len(spot.text) < 100 * len(items) else {}
        for start in starts:
            for end in {spot.start + len(line), spot.start + max(ends, default=len(line))}:
                cuts |= {p: cost for cost, p in patterns.cuts(spot._replace(start=start, end=end), names=True)}
        how = [
            Candidate(cost + 0.3 * rank, Selector(pattern=pattern, split=split))
            for pattern, cost in cuts.items()
            for rank, split in enumerate(splits, 1)
        ]
        best = sorted(fitting(case, field, spot.element, old_ways(old) + how), key=_cost)[:4]
        # A lone name in an element of its own would have its fellows in others, out of a pattern's reach.
        extra = wider + 8 * (len(items) == 1 and first.fills)
        yield from placed(case, spot.element, (way._replace(cost=way.cost + extra) for way in best))


def _from_elements(
    case: Case, field: str, spot: Spot, old: Sequence[Selector], partial: list[Candidate]
) -> Iterator[Candidate]:
    """Those that find some of the list, and nothing else, go to `partial`."""
    known = case.known(field)
    assert known
    if len(spot.text) > spot.end - spot.start + 40:
        return
    ways = [Candidate(0, Selector()), Candidate(0.3, Selector(pattern=f"^{patterns.ANY_TITLE}(.+?)[,;]?$"))]
    ways += old_ways(old) + [Candidate(cost + 1, Selector(pattern=p)) for cost, p in patterns.cuts(spot, names=True)]
    fits: dict[tuple[Element, ...], tuple[list[Candidate], list[Candidate]]] = {}
    for container, step in containers(case, spot.element):
        nodes = tuple(select(container, f".{step.xpath}"))
        if spot.element not in nodes or len(nodes) > 3 * len(known.value) + 20:
            continue
        if max(len(case.text.spans[node]) for node in nodes) > _PIECES_IN_AN_ITEM:
            continue
        if nodes not in fits:
            fits[nodes] = [], []
            for way in ways:
                got = list(
                    dict.fromkeys(t for node in nodes for t in texts(case.page, case.text.text(node), way.selector))
                )
                if case.judge(field, got).agrees:
                    fits[nodes][0].append(way)
                elif got and not unmatched(field, known.value, got)[1]:
                    fits[nodes][1].append(way)
        yield from placed(case, container, fits[nodes][0][:2], step)
        if not fits[nodes][0] and len(partial) < 100:
            partial += islice(placed(case, container, fits[nodes][1][:2], step), 6)


def _unions(
    case: Case, field: str, items: list[str], partial: list[Candidate], old: Sequence[Selector]
) -> Iterator[Candidate]:
    """For a list in two places, such as each chamber's sponsors."""
    if not partial:
        return
    found = [(one, texts(case.page, case.page.root, one.selector)) for one in sorted(partial, key=_cost)]
    most = max(len(got) for _, got in found)
    firsts = [(one, got) for one, got in found if len(got) == most][:6]
    seconds: list[Candidate] = []
    for item in unmatched(field, items, firsts[0][1])[0][:1]:
        for spot in case.spots(field, item):
            list(_from_elements(case, field, spot, old, seconds))
    for one, _ in firsts:
        for other in sorted(seconds, key=_cost)[:20]:
            both = replace(one.selector, xpath=f"{one.selector.xpath} | {other.selector.xpath}")
            yield Candidate(one.cost + other.cost, both)


def containers(case: Case, item: Element) -> Iterator[tuple[Element, Route]]:
    """Each element that may hold a list, with a step from it to this item and its likes."""
    above = [element for element in item.iterancestors() if element.tag != "html"]
    for height, container in enumerate(dict.fromkeys([*above[:_CONTAINERS], *above[-1:]])):
        for step in steps_to_each(container, item, case.text):
            yield container, Route(step.cost + 0.2 * height, step.xpath)


def _cost(candidate: Candidate) -> float:
    return candidate.cost
