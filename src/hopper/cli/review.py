"""`hopper review`: doubtful matches, and the decisions that settle them."""

from enum import StrEnum
from typing import Annotated, Any, Literal

from typer import Argument, Context, Option, Typer

from hopper.cli import options
from hopper.cli.output import print_json, print_table
from hopper.core.errors import UsageError
from hopper.core.redaction import one_line
from hopper.core.settings import load_settings

app = Typer()
review = Typer()
app.add_typer(review, name="review")

Person = Annotated[str, Argument(help="A source key, such as openstates:ocd-person/..., or a slug.")]
Undo = Annotated[bool, Option("--undo", help="Forget this decision.")]


class InChamber(StrEnum):
    upper_house = "upper"
    lower_house = "lower"
    legislature = "legislature"


@review.callback(invoke_without_command=True)
def list_questions(context: Context, state: options.States = None, as_json: options.AsJson = False) -> None:
    """List doubtful people and unlinked names, or settle one."""
    if context.invoked_subcommand:
        return
    from hopper.db.connection import connect
    from hopper.promote.review import open_questions

    states = options.states_of(state)
    with connect(load_settings()) as db:
        questions = open_questions(db, states)
    if as_json:
        print_json(questions)
        return
    if people := questions["people"]:
        print_table(
            ("state", "name", "key", "why", "may be"),
            ((p["jurisdiction"], p["name"], p["key"], p["reason"], _described(p["candidates"])) for p in people),
        )
        print("Settle each with `hopper review merge KEY KEY` or `hopper review split KEY KEY`.")
    if people and questions["names"]:
        print()
    if names := questions["names"]:
        columns = ("session", "name", "chamber", "sponsorships", "votes")
        print_table(
            ("state", *columns, "may be"),
            ((n["jurisdiction"], *(n[column] for column in columns), _described(n["candidates"])) for n in names),
        )
        print("Settle each with `hopper review link STATE NAME PERSON`, or load the member who is missing.")
    if committees := questions["committees"]:
        print("\n" * bool(people or names), end="")
        print_table(("state", "committee", *list(committees[0])[2:]), (list(row.values()) for row in committees))
        print("Settle each with `hopper review committee STATE NAME ID`. One that no longer exists can stay so.")
    if not (people or names or committees):
        print("Nothing to review.")


def _described(candidates: list[dict[str, Any]]) -> str:
    return "; ".join(
        f"{c['slug']} ({c['chamber']} {c['district']})" if "slug" in c else f"{c['name'] or 'not shown'} ({c['key']})"
        for c in candidates
    )


@review.command()
def link(
    state: Annotated[str, Argument(help="A postal code, or `us`.")],
    name: Annotated[str, Argument(help="The name as the bills or votes print it.")],
    person: Annotated[str | None, Argument(help="A source key or a slug.")] = None,
    session: Annotated[str | None, Option(help="Needed where several sessions print the name.")] = None,
    chamber: Annotated[InChamber | None, Option(help="Only in this chamber's votes and bills.")] = None,
    nobody: Annotated[bool, Option("--nobody", help="The name is no legislator's.")] = False,
    override: Annotated[bool, Option("--override", help="Also take the uses that are linked already.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Show what it would change, and store nothing.")] = False,
    undo: Undo = False,
) -> None:
    """Say whom a sponsor's or voter's name means in a session, wherever it is not linked."""
    from hopper.promote import decisions

    state = options.one_state(state)
    if undo:
        print(one_line(decisions.undo_link(load_settings(), state, name, session, chamber)))
    elif bool(person) == nobody:
        raise UsageError("Say whom the name means: give either a person or --nobody.")
    else:
        said = decisions.decide_link(load_settings(), state, name, person, session, chamber, override, dry_run)
        print(one_line(said, 2000))


@review.command()
def committee(
    state: Annotated[str, Argument(help="A postal code, or `us`.")],
    name: Annotated[str, Argument(help="The name as the bills print it.")],
    committee_id: Annotated[str | None, Argument(metavar="[ID]", help="The committee's id.")] = None,
    chamber: Annotated[str | None, Option(help="Only with this chamber: upper, lower or joint.")] = None,
    none: Annotated[bool, Option("--none", help="The name is that of no committee that is loaded.")] = False,
    undo: Undo = False,
) -> None:
    """Say which committee a name in a referral or a hearing's notice means."""
    from hopper.promote.committee_decisions import decide_committee, undo_committee

    state = options.one_state(state)
    if undo:
        print(one_line(undo_committee(load_settings(), state, name, chamber)))
    elif bool(committee_id) == none:
        raise UsageError("Say what the name means: give either a committee's id or --none.")
    else:
        print(one_line(decide_committee(load_settings(), state, name, chamber, committee_id)))


@review.command()
def merge(one: Person, other: Person, undo: Undo = False) -> None:
    """Say that two people are one. The older slug stays, and the other becomes its alias."""
    _decide("merge", one, other, undo)


@review.command()
def split(one: Person, other: Person, undo: Undo = False) -> None:
    """Say that two source keys are different people."""
    _decide("split", one, other, undo)


def _decide(decision: Literal["merge", "split"], one: str, other: str, undo: bool) -> None:
    from hopper.promote.decisions import decide_people, undo_people

    print(one_line((undo_people if undo else decide_people)(load_settings(), decision, one, other)))


@review.command("decisions")
def list_decisions(state: options.States = None, as_json: options.AsJson = False) -> None:
    """List the decisions that are in force."""
    from hopper.db.connection import connect
    from hopper.promote.review import decisions_made

    states = options.states_of(state)
    with connect(load_settings()) as db:
        made = decisions_made(db, states)
    if as_json:
        print_json(made)
    elif made:
        print_table(("decision", "state", "session", "chamber", "of", "with", "made"), (list(d.values()) for d in made))
    else:
        print("No decision has been made.")
