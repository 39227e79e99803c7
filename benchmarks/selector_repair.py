"""How often repair recovers from a redesign, judged on pages that it did not see.

    python -m benchmarks.selector_repair CORPUS/pages [--redesigns 300] [--first-seed 0] [--model none|nonsense|ollama]

Each seed redesigns one saved site. Repair sees three or four of its ten pages, with their known values; the others
judge it. The truth is what the old layout read before the redesign.
"""

import argparse
import re
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from random import Random
from typing import Any

from dateutil.parser import parse

from benchmarks.redesign_sites import Site, load_sites
from benchmarks.redesigns import Redesign
from hopper.repair.cases import Account, Case
from hopper.repair.search import Propose, find_layouts
from hopper.sourcekit.site_layouts import ROW_FIELDS, Layout, Selector
from hopper.sources.defined.extraction import extract


def nonsense(case: Case, field: str, old: Sequence[Selector]) -> Iterator[Selector]:
    """Selectors that mostly do match something, as a weak model's do."""
    for css in ("html", "body", "p", "div", "td", "a", "span", "title", "tr", "li", "b", "div > div", "td + td"):
        parts = {ROW_FIELDS[field][0]: Selector()} if field in ROW_FIELDS else {}
        yield Selector(css=css, parts=parts)


def account(truth: dict[str, Any], kind: str) -> Account:
    """What we know before the repair: our own last reading, an older one, or another source's."""
    values = dict(truth)
    if kind == "older" and len(values.get("actions", ())) > 2:
        values["actions"] = values["actions"][:-1]
    if kind == "borrowed":
        values["actions"] = [
            row | {"description": re.sub(r" \(\w+ Journal-page \d+\)$", "", row["description"])}
            for row in values.get("actions", ())
        ]
        values["versions"] = _links(values)
    return Account(values, own=kind != "borrowed")


def _links(values: dict[str, Any]) -> list[dict[str, str]]:
    """Sources name a version each in their own way, and share only its link."""
    return [{"url": row["url"]} for row in values.get("versions", ())]


def is_right(field: str, got: Any, truth: Any) -> bool:
    """Apart from repair's own rules: only the form of a date or number, and a history's direction, may differ."""
    if field.endswith("date"):
        return bool(got) and parse(got) == parse(truth)
    if field == "identifier":
        return re.sub(r"\W", "", got or "") == re.sub(r"\W", "", truth)
    if field != "actions" or not got:
        return bool(got == truth)
    ours, theirs = ([row | {"date": "date" in row and parse(row["date"])} for row in rows] for rows in (got, truth))
    return theirs in (ours, ours[::-1])


def trial(seed: int, sites: dict[str, Site], propose: Propose | None = None) -> tuple[Counter[str], list[str]]:
    """The counts for one redesign, and a line for each field that was not repaired."""
    name, random = list(sites)[seed % len(sites)], Random(seed)
    site, redesign = sites[name], Redesign(seed, sites[name].blocks)
    pages = [(redesign(page), site.truth(page)) for page in random.sample(site.pages, len(site.pages))]
    count, kind = random.choice((3, 4)), random.choice(("own", "older", "borrowed"))
    seen, unseen = pages[:count], pages[count:]

    if kind == "borrowed":
        unseen = [(page, truth | {"versions": _links(truth)}) for page, truth in unseen]

    def misses(layouts: list[Layout]) -> tuple[set[str], set[str]]:
        """The fields that fail on some unseen page, and those that a new layout gets wrong without failing."""
        missed, wrong = set(), set()
        for page, truth in unseen:
            found = extract(page, layouts)
            got = found.values | ({"versions": _links(found.values)} if kind == "borrowed" else {})
            bad = {field for field in site.layout.fields if not is_right(field, got.get(field), truth.get(field))}
            missed |= set(site.layout.fields) if found.failed and len(layouts) > 1 else bad
            wrong |= bad if not found.failed and found.layout != site.layout.name else set()
        return missed, wrong

    broken, _ = misses([site.layout])
    cases = [Case(page, site.jurisdiction, [account(truth, kind)]) for page, truth in seen]
    findings = find_layouts(cases, [site.layout], propose)
    accepted = [finding for finding in findings if not finding.doubts]
    missed, wrong = misses([site.layout, *(finding.layout for finding in accepted if finding.layout)])
    counts = Counter(
        {
            "redesigns that broke a field": bool(broken),
            "broken fields": len(broken),
            "repaired": len(broken - missed),
            "repaired by the model": sum(origin == "model" for found in accepted for origin in found.origins.values()),
            "not noticed, as no page failed": len(broken) * (not findings),
            "wrong selectors accepted": len(wrong),
        }
    )
    doubts = [doubt for finding in findings for doubt in finding.doubts]
    about = f"seed {seed}, {name}, {kind}, {' '.join(redesign.changes)}"
    return counts, [f"{about}: missed {sorted(missed)}, wrong {sorted(wrong)} {doubts}"] * bool(missed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pages", type=Path)
    parser.add_argument("--redesigns", type=int, default=300, help="how many, counting those that break a field")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--model", choices=("none", "nonsense", "ollama"), default="none")
    arguments = parser.parse_args()
    sites, totals, seed, start = load_sites(arguments.pages), Counter[str](), arguments.first_seed, time.process_time()
    with ExitStack() as stack:
        propose: Propose | None = nonsense if arguments.model == "nonsense" else None
        if arguments.model == "ollama":
            from hopper.core.settings import load_settings
            from hopper.repair.proposals import Proposer

            propose = stack.enter_context(Proposer(load_settings()))
        while totals["redesigns that broke a field"] < arguments.redesigns:
            counts, lines = trial(seed, sites, propose)
            totals.update(counts)
            seed += 1
            for line in lines:
                print(line, flush=True)
    for what, count in totals.items():
        print(f"{count:6,} {what}")
    print(f"{totals['repaired'] / totals['broken fields']:6.1%} of broken fields repaired")
    print(f"Seeds {arguments.first_seed} to {seed - 1}, in {time.process_time() - start:.0f} CPU-seconds.")


if __name__ == "__main__":
    main()
