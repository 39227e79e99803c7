"""Makes a layout for pages that no live layout reads, and says whether the evidence is enough to trust it. Pure."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from hopper.repair.candidates import Candidate, list_candidates, single_candidates
from hopper.repair.cases import NAME_FIELDS, Case, Verdict, shown, value_on
from hopper.repair.json_candidates import json_candidates
from hopper.repair.routes import BRITTLE
from hopper.repair.row_candidates import row_candidates
from hopper.sourcekit.site_layouts import ESSENTIAL, FIELDS, LIST_FIELDS, ROW_FIELDS, Layout, Selector
from hopper.sources.defined.extraction import apply, extract, texts

FEWEST_PAGES = 2
FEWEST_PAGES_BY_POSITION = 5
#: One page in this many may differ from another source, or have lost a sponsor.
PAGES_PER_DOUBT = 10
_SEEDS = 3
_MOST_TRIED = 150
_WORDS = {
    "identifier": "bill|number|measure|ident|\\bid\\b",
    "session": "session|assembly|biennium|legislature",
    "measure": "type|kind|status",
    "title": "title|summary|description|caption|subject|heading",
    "summary": "summary|synopsis|digest|abstract|description",
    "introduced_date": "introduc|filed",
    "last_action_date": "last|latest",
    "sponsors": "sponsor|author|patron",
    "cosponsors": "co-?(?:sponsor|author|patron)",
    "subjects": "subject|topic|keyword",
    "actions": "action|history",
    "versions": "version|text",
}
_ASIDES = re.compile(r"(?i)related|similar|companion|recent|latest|last.?action|sidebar|aside|footer|\bnav|crumb|©")
_LABEL = re.compile(r"(?<!not\(\.)//text\(\)\[normalize-space\(\)=.(.+?).\]")
_NAMED_LINE = re.compile(r"\^(?:[A-Za-z]{3}[^(]*:|\(\?:[A-Z][a-z]{3})")
_BY_POSITION = re.compile(r"nth-|first-|last-|\+|\[\d+\]")

Origin = Literal["kept", "derived", "model"]
#: Gives a model's selectors for a field of a page.
Propose = Callable[[Case, str, Sequence[Selector]], Iterable[Selector]]


@dataclass
class Choice:
    selector: Selector
    origin: Origin
    verdicts: dict[Case, Verdict]
    by_position: bool = False
    #: Whether a page gave several values, of which the right one only happened to be first.
    ambiguous: bool = False

    @property
    def dissent(self) -> int:
        counts = Counter(self.verdicts.values())
        return counts[Verdict.WRONG] + max(0, counts[Verdict.DOUBTED] - len(self.verdicts) // PAGES_PER_DOUBT)

    @property
    def rank(self) -> tuple[int, ...]:
        counts = Counter(self.verdicts.values())
        agreeing = sum(verdict.agrees for verdict in self.verdicts.values())
        exact = counts[Verdict.EXACT]
        return -self.dissent, agreeing, not self.by_position, -counts[Verdict.GROWN], exact, not self.ambiguous

    @property
    def holds(self) -> bool:
        return not self.dissent and Verdict.NOTHING not in self.verdicts.values()


@dataclass
class Finding:
    #: None where no selector was found for an essential field.
    layout: Layout | None
    origins: dict[str, Origin]
    #: The pages that it reads.
    cases: list[Case] = field(default_factory=list)
    #: Why it must not go live without a person's word.
    doubts: list[str] = field(default_factory=list)
    #: What an operator should know even so.
    notes: list[str] = field(default_factory=list)
    #: For each field, the number of pages on which it gave the known value.
    agreed: dict[str, int] = field(default_factory=dict)


def find_layouts(cases: Sequence[Case], live: Sequence[Layout], propose: Propose | None = None) -> list[Finding]:
    """A site may serve several designs at once. Those with no doubts come first, and each reads pages of its own."""
    accepted: list[Finding] = []
    waiting = [case for case in cases if extract(case.page, live).failed]
    while waiting:
        layouts = [*live, *(finding.layout for finding in accepted if finding.layout)]
        seeds = sorted(waiting, key=_richness, reverse=True)
        findings: list[Finding] = []
        # The model is asked only where the known values alone were not enough.
        for seed, asking in [*((seed, None) for seed in seeds[:_SEEDS]), *[(seeds[0], propose)] * bool(propose)]:
            findings.append(_Search(seed, waiting, layouts, asking).finding())
            if not findings[-1].doubts:
                break
        best = min(findings, key=lambda found: (bool(found.doubts), -len(found.origins), len(found.doubts)))
        if best.doubts:
            return [*accepted, best]
        accepted.append(best)
        waiting = [case for case in waiting if case not in best.cases]
    return accepted


def _richness(case: Case) -> tuple[int, int, int]:
    """Lists of several items show how a list is built."""
    sizes = [len(known.value) for name in (*LIST_FIELDS, *ROW_FIELDS) if (known := case.known(name))]
    return sum(size > 1 for size in sizes), bool(case.known("title")), sum(sizes)


class _Search:
    def __init__(self, seed: Case, cases: list[Case], live: Sequence[Layout], propose: Propose | None) -> None:
        self._seed, self._live, self._propose = seed, live, propose
        self._cases = sorted(cases, key=lambda case: case is not seed)
        nearest = extract(seed.page, live).layout
        self._layouts = sorted(live, key=lambda layout: layout.name != nearest)

    def finding(self) -> Finding:
        # A field that only some designs have is not owed by this one.
        owed = self._layouts[0].fields
        choices = {name: choice for name in owed if (choice := self._choose(name))}
        finding = Finding(None, {name: choice.origin for name, choice in choices.items()})
        for name, old in owed.items():
            if name not in choices:
                is_known = any(case.known(name) for case in self._cases)
                if is_known or old.required:
                    cause = "no selector gives its known value" if is_known else "nothing is known to look for"
                    finding.doubts.append(f"{name}: {cause}")
                else:
                    finding.notes.append(f"{name} is left out: nothing is known to look for")
        if all(name in choices for name in ESSENTIAL):
            fields = {
                # Where an optional field is on a page but not found, that page must fail rather than lose it.
                name: replace(c.selector, required=owed[name].required or Verdict.NOTHING in c.verdicts.values())
                for name, c in choices.items()
            }
            finding.layout = Layout("new", fields)
            finding.cases = [case for case in self._cases if not apply(case.page, finding.layout).failed]
            if len(finding.cases) < min(FEWEST_PAGES, len(self._cases)):
                finding.doubts += [
                    f"{name}: no selector holds on more than one page" for name, c in choices.items() if not c.holds
                ]
            for name, choice in choices.items():
                _weigh(finding, name, choice)
        return finding

    def _choose(self, name: str) -> Choice | None:
        old = [layout.fields[name] for layout in self._layouts if name in layout.fields]
        if old[0].value is not None or old[0].address:
            return self._tried(name, old[0], "kept")
        kept = [self._tried(name, selector, "kept") for selector in old]
        seeds = [case for case in self._cases if case.known(name)][:_SEEDS]
        if not seeds:
            return self._unchecked(name, kept)
        choices = [choice for choice in kept if choice.verdicts[seeds[0]].agrees]
        for seed in seeds:
            if any(choice.holds for choice in choices):
                break
            if name not in seed.suggested:
                seed.suggested[name] = _candidates(seed, name, old)
            choices += self._best(name, seeds[0], seed.suggested[name], "derived")
        if self._propose and not any(choice.holds and not choice.by_position for choice in choices):
            proposals = [Candidate(0, selector) for selector in self._propose(seeds[0], name, old)]
            choices += self._best(name, seeds[0], proposals, "model")
        return max(choices, key=lambda choice: choice.rank, default=None)

    def _unchecked(self, name: str, kept: list[Choice]) -> Choice | None:
        """With nothing known, a selector can only be offered for review."""
        for choice in kept:
            place = choice.selector.css or choice.selector.xpath or ""
            if (
                value_on(self._seed.page, name, choice.selector)
                if choice.selector.required
                else not _BY_POSITION.search(place)
            ):
                return choice
        old = [choice.selector for choice in kept]
        proposals = self._propose(self._seed, name, old) if self._propose and old[0].required else ()
        return next((self._tried(name, s, "model") for s in proposals if value_on(self._seed.page, name, s)), None)

    def _best(self, name: str, seed: Case, candidates: list[Candidate], origin: Origin) -> list[Choice]:
        best: Choice | None = None
        for cost, selector in candidates[:_MOST_TRIED]:
            choice = Choice(selector, origin, {}, by_position=cost >= BRITTLE / 2)
            choice.by_position |= origin == "model" and bool(_BY_POSITION.search(selector.css or ""))
            for case in sorted(self._cases, key=lambda case: case is not seed):
                choice.verdicts[case] = case.tried(name, selector)
                lost = sum(
                    verdict is not Verdict.UNKNOWN and not verdict.agrees for verdict in choice.verdicts.values()
                )
                is_beaten = best and best.holds and lost > len(self._cases) // PAGES_PER_DOUBT
                if is_beaten or not choice.verdicts[seed].agrees:
                    break
            else:
                choice.ambiguous = name not in (*LIST_FIELDS, *ROW_FIELDS) and any(
                    len(set(texts(case.page, case.page.root, selector))) > 1 for case in self._cases
                )
                best = choice if not best or choice.rank > best.rank else best
                if set(choice.verdicts.values()) <= {Verdict.EXACT, Verdict.UNKNOWN} and not choice.ambiguous:
                    break
        return [best] if best else []

    def _tried(self, name: str, selector: Selector, origin: Origin) -> Choice:
        return Choice(selector, origin, {case: case.tried(name, selector) for case in self._cases})


def _candidates(case: Case, name: str, old: Sequence[Selector]) -> list[Candidate]:
    """The likeliest first."""
    known = case.known(name)
    assert known
    found: Iterator[Candidate]
    if not case.text.spans:
        found = json_candidates(case, name, known, old)
    elif name in ROW_FIELDS:
        found = row_candidates(case, name, known, old)
    elif name in LIST_FIELDS:
        found = list_candidates(case, name, known.value, old)
    else:
        found = single_candidates(case, name, known.value, old)
    own_words = " ".join(shown(other.value) for field in FIELDS if (other := case.known(field)))
    # Text that holds one of the bill's own values is no label, and text that is part of one may not be.
    own_values = [*(names.value if (names := case.known("sponsors")) else ())]
    own_values += [title.value] if (title := case.known("title")) else []
    best: dict[bytes, Candidate] = {}
    for cost, selector in found:
        if selector.xpath and case.page.root.tag != "html":
            # One of many records on a page.
            selector = replace(selector, xpath=re.sub(r"(^|\| )//", r"\1descendant-or-self::", selector.xpath))
        place = f"{selector.xpath or selector.path} {selector.pattern or ''}"
        cost += 3 * bool(_ASIDES.search(place)) - 1.5 * bool(re.search(_WORDS.get(name, name), place, re.IGNORECASE))
        # A line that names itself needs no route.
        cost -= 2 * bool(selector.xpath == "//body" and _NAMED_LINE.match(selector.pattern or ""))
        labels = _LABEL.findall(selector.xpath or "")
        if any(value in label for label in labels for value in own_values):
            continue
        cost += 6 * any(label in own_words for label in labels)
        key = msgspec.json.encode(selector)
        if key not in best or cost < best[key].cost:
            best[key] = Candidate(cost, selector)
    return [best[key] for key in sorted(best, key=lambda key: (best[key].cost, len(key), key))]


def _weigh(finding: Finding, name: str, choice: Choice) -> None:
    """Only the pages that the whole layout reads count: the others stay in the queue."""
    read = Choice(choice.selector, choice.origin, {case: choice.verdicts[case] for case in finding.cases})
    agreeing = [known.value for case, v in read.verdicts.items() if v.agrees and (known := case.known(name))]
    finding.agreed[name] = len(agreeing)
    against = [(case, v) for case, v in read.verdicts.items() if v in (Verdict.WRONG, Verdict.DOUBTED)]
    for case, verdict in against[:3]:
        (finding.doubts if read.dissent else finding.notes).append(f"{name}: on {case.page.url}, {verdict.value}")
    if choice.origin == "kept" and name not in ESSENTIAL and not choice.selector.required:
        if not agreeing:
            finding.notes.append(f"{name} keeps its old selector, unchecked: nothing is known to compare with")
    elif doubt := _too_little(name, choice, read, agreeing):
        finding.doubts.append(f"{name}: {doubt}")


def _too_little(name: str, choice: Choice, read: Choice, agreeing: list[Any]) -> str | None:
    if len(agreeing) < FEWEST_PAGES:
        return f"it gives a known value on {len(agreeing)} of the pages, and {FEWEST_PAGES} are needed"
    if choice.origin == "kept":
        return None
    if choice.by_position and len(agreeing) < FEWEST_PAGES_BY_POSITION:
        return f"it goes by position alone, which needs {FEWEST_PAGES_BY_POSITION} pages"
    if name not in ("session", "measure") and len(set(map(shown, agreeing))) < 2:
        return "its known value is the same on every page"
    if name == "actions" and max(map(len, agreeing)) < 2:
        return "no page has two known actions, so the history cannot be told from the latest action"
    if name == "actions" and "date" not in choice.selector.row_parts and any("date" in row for row in agreeing[0]):
        return "it finds no dates"
    if name in NAME_FIELDS and 2 * list(read.verdicts.values()).count(Verdict.GROWN) > len(agreeing):
        return "on most pages it finds names that are not known"
    return None


def fault_in(layout: Layout, case: Case) -> str | None:
    """Why a page does not bear a layout out; None if it does."""
    found = apply(case.page, layout)
    if found.failed:
        return "; ".join(f"{name}: {cause}" for name, cause in found.failed.items())
    for name, selector in layout.fields.items():
        verdict = case.judge(name, found.values.get(name), selector.row_parts)
        if not verdict.agrees and (verdict is not Verdict.UNKNOWN or name == "identifier"):
            return f"{name}: {verdict.value}"
    return None
