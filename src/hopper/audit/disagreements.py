"""What several sources' accounts of one bill disagree on. Pure. Spelling and wording are no disagreement."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

from hopper.kinds.people.printed_names import read_name
from hopper.records import Status

Topic = Literal["missing", "status", "sponsors", "latest_action"]
NOBODY_ELSE = "nobody else"


class Named(NamedTuple):
    name: str
    #: None where the name could not be linked.
    legislator_id: int | None
    is_lead: bool = False

    def may_be(self, other: "Named") -> bool:
        """Where either is unlinked, a shared surname is enough: a doubt is no disagreement."""
        if self.legislator_id and other.legislator_id:
            return self.legislator_id == other.legislator_id
        return self.name == other.name or bool(_surnames(self.name) & _surnames(other.name))


@dataclass(frozen=True)
class Account:
    """One source's view of a bill. None is for what its records do not carry."""

    status: Status | None
    latest_date: date | None
    latest_action: str
    #: People only, without those who have withdrawn.
    sponsors: tuple[Named, ...] | None
    withdrawn: tuple[Named, ...] = ()
    lists_only_leads: bool = False


def _surnames(name: str) -> set[str]:
    printed = read_name(name)
    return {reading.surname for reading in printed.readings()} | set(printed.words[-1:])


def disagreements(accounts: Mapping[str, Account | None]) -> Iterator[tuple[Topic, dict[str, str]]]:
    """Each topic in dispute, with what each source that has a word on it says. None is a source that lacks the bill."""
    held = {source: account for source, account in accounts.items() if account}
    if held and len(held) < len(accounts):
        yield "missing", {source: "listed" if source in held else "missing" for source in accounts}
    statuses = {source: account.status.value for source, account in held.items() if account.status}
    if len(set(statuses.values())) > 1:
        yield "status", statuses
    if apart := _sponsors_apart(held):
        yield "sponsors", apart
    dated = {source: account for source, account in held.items() if account.latest_date}
    if len({account.latest_date for account in dated.values()}) > 1:
        yield "latest_action", {source: f"{a.latest_date} {a.latest_action}".strip() for source, a in dated.items()}


def _sponsors_apart(accounts: Mapping[str, Account]) -> dict[str, str]:
    """For each source, those whom it lists and another does not. Roles are left out: vendors draw them differently."""
    listing = {source: account for source, account in accounts.items() if account.sponsors is not None}
    apart = {
        source: {named.name for other in listing.values() if other is not account for named in _lacking(account, other)}
        for source, account in listing.items()
    }
    if not any(apart.values()):
        return {}
    return {source: "; ".join(sorted(names)) or NOBODY_ELSE for source, names in apart.items()}


def _lacking(account: Account, other: Account) -> Iterator[Named]:
    """Each of the other's names answers for one person only, so a second Smith is missed if it has but one."""
    theirs = [*(other.sponsors or ()), *other.withdrawn]
    linked = {named.legislator_id for named in theirs} & {named.legislator_id for named in account.sponsors or ()}
    linked.discard(None)
    spare = [named for named in theirs if named.legislator_id not in linked]
    leads = (named for named in account.sponsors or () if named.is_lead)
    # Of several joint leads, a short list may name only the first.
    if other.lists_only_leads and any(lead.may_be(named) for lead in leads for named in theirs):
        return
    for named in account.sponsors or ():
        if named.legislator_id in linked or (other.lists_only_leads and not named.is_lead):
            continue
        if twins := sorted(filter(named.may_be, spare), key=lambda twin: twin.name != named.name):
            spare.remove(twins[0])
        else:
            yield named
