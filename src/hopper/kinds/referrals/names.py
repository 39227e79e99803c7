"""Which committee a printed name means. A name that could mean two, or that only resembles one, means none."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from hopper.legislatures import legislature
from hopper.records.committees import CommitteeChamber

Words = tuple[str, ...]

_CHAMBERS: dict[str, CommitteeChamber] = {
    **dict.fromkeys(("senate", "s"), "upper"),
    **dict.fromkeys(("house", "assembly", "h", "a"), "lower"),
}
_CHAMBER = re.compile(r"^(senate|house|assembly)\b|\(([hsa])\)$|(?:- ?|of the )(senate|house|assembly)$")
_NO_PART_OF_A_NAME = re.compile(
    r"\([hsa]\)$|^council\b|['’]|\b(?:senate|house|assembly|joint|standing|full|committee|comm?|the|on|of|and|for)\b"
)
_SPECIAL = frozenset({"select", "special"})
_BETWEEN_WORDS = re.compile(r",? and | & |,? ")


@lru_cache(maxsize=8192)
def words_of(name: str) -> Words:
    """Sorted, since `Select Committee on Aging` is also `Aging, Select`."""
    return tuple(sorted(re.findall(r"[^\W_]+", _NO_PART_OF_A_NAME.sub("", name.casefold().strip()))))


@lru_cache(maxsize=8192)
def chamber_in(name: str) -> CommitteeChamber | None:
    lowered = name.casefold()
    if re.match(r"(?:\w+ )?joint\b", lowered):
        return "joint"
    return _CHAMBERS[named[named.lastindex or 1]] if (named := _CHAMBER.search(lowered)) else None


def _loosely(words: Words) -> Words:
    return tuple(sorted("select" if word in _SPECIAL else word.removesuffix("s") for word in words))


class Known(NamedTuple):
    id: str
    name: str
    other_names: Collection[str]
    chamber: CommitteeChamber | None
    is_subcommittee: bool
    has_members: bool


class Committees:
    """One legislature's. `decided` holds an operator's word by lower-case name and chamber, which may be empty."""

    def __init__(
        self, jurisdiction: str, known: Iterable[Known], decided: Mapping[tuple[str, str], str | None] | None = None
    ) -> None:
        facts = legislature(jurisdiction)
        self.jurisdiction = jurisdiction
        self.known = {committee.id: committee for committee in known}
        self.decided = decided or {}
        self._is_unicameral = facts.is_unicameral
        self._are_all_joint = facts.committees.are_joint
        self._are_joint_unless_named = facts.committees.are_joint_unless_named
        self._runs_names_together = facts.committees.run_together
        self._full_names = {words_of(printed): name for printed, name in facts.committees.names.items()}
        self._links: dict[tuple[str, CommitteeChamber | None], str | None] = {}
        #: By how sure a match is, the surest first, and the words.
        self._named: dict[tuple[int, Words], set[str]] = defaultdict(set)
        for committee in self.known.values():
            for place, name in enumerate((committee.name, *committee.other_names)):
                words = (
                    tuple(sorted({*words_of(name), "subcommittee"})) if committee.is_subcommittee else words_of(name)
                )
                self._named[min(place, 1), words].add(committee.id)
                self._named[2, _loosely(words)].add(committee.id)
                # Clerks leave out that a committee is a select one. They never add it.
                self._named[3, tuple(word for word in _loosely(words) if word != "select")].add(committee.id)

    def chamber_of(self, name: str, chamber: CommitteeChamber | None) -> CommitteeChamber | None:
        """The one that the name itself tells of, else the one given."""
        if self._is_unicameral:
            return "legislature"
        if self._are_all_joint:
            return "joint"
        if self._are_joint_unless_named:
            return chamber_in(name) or "joint"
        return chamber_in(name) or (None if chamber == "legislature" else chamber)

    def spelt_out(self, printed: str) -> str:
        return self._full_names.get(words_of(printed), printed)

    def link(self, name: str, chamber: CommitteeChamber | None, code: str | None = None) -> str | None:
        if code and (id_ := f"{self.jurisdiction}-{code}") in self.known:
            return id_
        for asked in ((name.lower(), chamber or ""), (name.lower(), "")):
            if asked in self.decided:
                return self.decided[asked]
        if not code and (name, chamber) not in self._links:
            self._links[name, chamber] = self._by_name(name, chamber)
        return None if code else self._links[name, chamber]

    def _by_name(self, name: str, chamber: CommitteeChamber | None) -> str | None:
        words = words_of(self.spelt_out(name))
        for sureness in range(4) if words else ():
            named = [
                self.known[id_] for id_ in self._named.get((sureness, _loosely(words) if sureness > 1 else words), ())
            ]
            if fitting := [each for each in named if each.chamber == chamber] if chamber else named:
                # A committee that was abolished may have been founded again under another id.
                fitting = [each for each in fitting if each.has_members] or fitting
                # With no chamber named, one chamber's committee may only be the one that has lasted.
                is_sure = len(fitting) == 1 and (chamber or fitting[0].chamber == "joint")
                return fitting[0].id if is_sure else None
        return None

    def named_in(self, printed: str, chamber: CommitteeChamber | None) -> list[str]:
        """Where a line may run two names together, each with an "and" of its own, it is cut if both are then known."""
        if self._runs_names_together and not self.link(printed, chamber):
            halves = ([printed[: joint.start()], printed[joint.end() :]] for joint in _BETWEEN_WORDS.finditer(printed))
            cuts = [names for names in halves if all(self.link(name, chamber) for name in names)]
            if len(cuts) == 1:
                return cuts[0]
        return [self.spelt_out(printed)]
