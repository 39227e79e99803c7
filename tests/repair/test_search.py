"""Deriving selectors from known values, and what counts as proof. The pages are constructed."""

import json

import msgspec
import pytest

from hopper.repair.cases import Account, Case
from hopper.repair.search import find_layouts
from hopper.sourcekit.site_layouts import Layout, Selector
from hopper.sources.defined.dates import printed_date
from hopper.sources.defined.extraction import extract
from hopper.sources.defined.pages import read_page
from tests.fakes.site import LAYOUT

OLD = Layout("old", msgspec.convert(LAYOUT, dict[str, Selector]))
STEPS = [("1/13/2026", "Introduced"), ("1/20/2026", "Referred to Rules"), ("2/3/2026", "Heard on 1/30/2026")]


def bill(number, title, sponsors, steps):
    actions = [{"date": day, "description": what} for day, what in [*STEPS, ("3/4/2026", "Passed")][:steps]]
    values = {"identifier": f"HB {number}", "session": "2026 Regular Session", "title": title}
    return values | {"sponsors": sponsors, "actions": actions}


SEEN = [bill(1, "Ponds", ["Quill", "Thorn"], 3), bill(22, "Ferries: Fares", ["Ash"], 2), bill(30, "Bees", ["Ash"], 1)]
UNSEEN = bill(407, "Roads - Salt (Winter)", ["O'Neill", "De La Cruz", "J. Tran"], 4)


def each(items, form):
    return "".join(form.format(**item) if isinstance(item, dict) else form.format(item) for item in items)


def page(values, by=None, history=None, title="<p>Title: {}</p>"):
    by = by or f"<p>Sponsors: Reps. {' and '.join(', '.join(values['sponsors']).rsplit(', ', 1))}</p>"
    history = history or each(values["actions"], "<div><i>{date}</i><span>{description}</span></div>")
    head = f"<h2>{values['identifier']}</h2><p>{values['session']}</p>{title.format(values['title'])}"
    return f"<html><body>{head}{by}<h3>History</h3><div>{history}</div></body></html>"


def with_latest_box(values):
    row = "<tr><td>{date}</td><td>{description}</td></tr>"
    box = f"<h3>Latest</h3><table>{each(values['actions'][-1:], row)}</table></body>"
    table = f"<table><tr><td>Date</td><td>Action</td></tr>{each(values['actions'], row)}</table>"
    return page(values, history=table).replace("</body>", box)


def by_chamber(values):
    first, *others = values["sponsors"]
    links = f"<p id=lead>{each([first], '<a>Rep. {}</a>')}</p><hr><ul id=more>{each(others, '<li>{}</li>')}</ul>"
    return page(values, by=f"{links}<p><a>Print</a></p>")


def as_json(values):
    history = [{"on": row["date"], "what": row["description"], "id": 7} for row in values["actions"]]
    people = [{"full name": name} for name in values["sponsors"]]
    fields = {"no": values["identifier"], "term": values["session"], "caption": values["title"]}
    return json.dumps({"bill": fields | {"people": people, "history": history}})


DESIGNS = {
    "bare divs": page,
    "days as headings": lambda v: page(v, history=each(v["actions"], "<h4>{date}</h4><ul><li>{description}</li></ul>")),
    "lines": lambda v: page(v, history=each(v["actions"], "{date} - {description}<br>")),
    "dates last": lambda v: page(v, history=each(v["actions"], "<li>{description} ({date})</li>")),
    "a box repeats the latest action": with_latest_box,
    "sponsors in two places": by_chamber,
    "the title only in an attribute": lambda v: page(v, title='<meta name="caption" content="{}">'),
    "json": as_json,
}


def cases(design, bills=SEEN, known=lambda values: values, own=True):
    return [Case(read_page(design(values).encode()), "al", [Account(known(values), own)]) for values in bills]


def read(design, findings, values=UNSEEN):
    assert [finding.doubts for finding in findings if finding.doubts] == []
    return extract(read_page(design(values).encode()), [finding.layout for finding in findings]).values


@pytest.mark.parametrize("design", DESIGNS.values(), ids=DESIGNS)
def test_a_derived_layout_reads_a_page_that_it_did_not_see(design):
    assert read(design, find_layouts(cases(design), [OLD])) == UNSEEN


def test_bills_may_have_moved_since_we_last_read_them():
    older = cases(with_latest_box, [UNSEEN, *SEEN[:2]], lambda values: values | {"actions": values["actions"][:-1]})
    assert read(with_latest_box, find_layouts(older, [OLD]), SEEN[0]) == SEEN[0]


def test_another_source_may_spell_names_and_dates_its_own_way():
    def borrowed(values):
        actions = [row | {"date": str(printed_date(row["date"]))} for row in values["actions"]]
        return values | {"sponsors": [f"{name}, Pat" for name in values["sponsors"]], "actions": actions}

    assert read(page, find_layouts(cases(page, known=borrowed, own=False), [OLD])) == UNSEEN


def test_pages_with_one_sponsor_each_still_give_a_selector_for_several():
    def design(values):
        return page(values, by=f"<p>Sponsors:</p><ul>{each(values['sponsors'], '<li>{}</li>')}</ul>")

    alone = [values | {"sponsors": values["sponsors"][:1]} for values in SEEN]
    assert read(design, find_layouts(cases(design, alone), [OLD])) == UNSEEN


def test_two_designs_at_once_each_get_a_layout():
    findings = find_layouts(cases(page) + cases(as_json), [OLD])
    assert read(page, findings) == read(as_json, findings) == UNSEEN


@pytest.mark.parametrize(
    ("bills", "doubt"),
    [
        (SEEN[:1], "on 1 of the pages, and 2 are needed"),
        ([values | {"title": "Ponds"} for values in SEEN], "title: its known value is the same on every page"),
        ([values | {"actions": [{"date": "1/2/2026", "description": values["title"] + " filed"}]} for values in SEEN],
         "cannot be told from the latest action"),
    ],
)  # fmt: skip
def test_thin_evidence_is_a_doubt(bills, doubt):
    [finding] = find_layouts(cases(page, bills), [OLD])
    assert doubt in " ".join(finding.doubts)


def test_a_selector_that_is_wrong_on_one_page_is_a_doubt():
    def design(values):
        first, second = ("Taxes", values["title"]) if values is SEEN[2] else (values["title"], "Taxes")
        return page(values, title=f"<p>{first}</p><p>{second}</p>")

    [finding] = find_layouts(cases(design), [OLD])
    assert any(doubt.startswith("title: on") for doubt in finding.doubts)


def test_a_field_that_is_known_but_not_found_is_not_dropped_in_silence():
    def design(values):
        dates_apart = each(STEPS[::-1], "<b>{0[0]}</b> ")
        return page(values, history=each(values["actions"], "<p>{description}</p>") + dates_apart)

    [finding] = find_layouts(cases(design), [OLD])
    assert finding.doubts[0].startswith("actions:")
