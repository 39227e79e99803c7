"""Tells a selector that has stopped working from a value that the site has withdrawn, by the bill's last reading."""

from collections.abc import Mapping
from typing import Any

from hopper.sourcekit.site_layouts import ROW_FIELDS, Selector
from hopper.sources.defined.pages import Page, text_of

_ENOUGH_OF_A_TEXT = 80


def loss_in(page: Page, field: str, selector: Selector, values: Mapping[str, Any]) -> str | None:
    """What the page gave last time and `values` lack, unless the site may have meant that."""
    if not (before := page.last_read.get(field)) or field == "url":
        return None
    if field not in values:
        is_for_good = field == "actions" or field.endswith("date")
        return "it no longer matches" if is_for_good or _is_still_there(page, before, values) else None
    if field not in ROW_FIELDS:
        return None
    main = ROW_FIELDS[field][0]
    had = {part for row in before if any(row[main] == now[main] for now in values[field]) for part in row}
    lost = had.intersection(selector.row_parts).difference(*values[field])
    if lost:
        return f"its rows have lost their {' and '.join(sorted(lost))}"
    missed = {row[main] for row in before} - {row[main] for row in values[field]}
    is_missing_rows = missed and _is_still_there(page, list(missed), values)
    return "it misses rows that it gave before, and that are still on the page" if is_missing_rows else None


def _is_still_there(page: Page, before: Any, values: Mapping[str, Any]) -> bool:
    """What other fields read does not count: a sponsor who withdraws is still named in the actions."""
    shown = [text_of(page.root), *page.root.xpath(".//@href")] if page.is_html else _texts(page.root)
    on_page, read = _plain(" ".join(shown)), _plain(" ".join(_texts(values)))
    traces = (_plain(text.rpartition("/")[2] if "://" in text else text) for text in _texts(before))
    return any(trace and on_page.count(trace) > read.count(trace) for trace in (m[:_ENOUGH_OF_A_TEXT] for m in traces))


def _texts(value: Any) -> list[str]:
    if isinstance(value, Mapping | list):
        return [text for inner in (value.values() if isinstance(value, Mapping) else value) for text in _texts(inner)]
    return [text_of(value)]


def _plain(text: str) -> str:
    return " ".join(text.replace("%20", " ").casefold().split())
