"""A roll call: the history row that says what was voted on, joined with the summary that says who voted."""

import re
from collections.abc import Iterator

from hopper.files.decoding import iso_date, read_json
from hopper.files.documents import Document
from hopper.records import BillKey, RollCall, Vote, VoteOption
from hopper.sourcekit.formats import Format, Json, NotPromotable, Piece, Raw, Shape, each
from hopper.sources.alison.conventions import CHAMBERS, is_vacancy, words
from hopper.sources.alison.history import carried, is_budget_isolation

ROOT = "alisonRollCalls"
_WITHDRAWN = "withdrawn"
# To pass is not to vote.
_OPTIONS: dict[str, VoteOption] = {"Y": "yes", "N": "no", "A": "abstain", "P": "not voting"}
_NUMBER_IN_LINE = re.compile(r"\broll call\W*(?:no\W*)?(\d+)", re.IGNORECASE)


def key_of_call(row: Json) -> str:
    """Each chamber numbers its own."""
    return f"{row['body'] or ''} {int(row['rollCallNbr'])}".strip()


def _as_worded(row: Json) -> Json:
    """In 2024 `rollCallNbr` can be that of the vote on budget isolation. The row's totals may then be too."""
    if not (worded := _NUMBER_IN_LINE.search(words(row, "matter"))):
        return row
    number, given = int(worded[1]), int(row.get("rollCallNbr") or 0)
    if number == given:
        return row
    return row | {"rollCallNbr": number} | ({"yeas": None, "nays": None} if given else {})


def has_totals(row: Json) -> bool:
    return bool(row.get("yeas") or row.get("nays"))


def calls_in(history: list[Json]) -> list[Json]:
    """Several rows can bear one number. The one that speaks of a roll call is the motion."""
    rows = sorted(
        (row for row in map(_as_worded, history) if row.get("rollCallNbr")),
        key=lambda row: ("roll call" in words(row, "matter").lower(), int(row["id"])),
    )
    return list({key_of_call(row): row for row in rows}.values())


def joined(bill: BillKey, row: Json, summary: Json | None) -> Json:
    return {"bill": bill, "action": row, "summary": summary}


def withdrawn(bill: BillKey, key: str) -> Json:
    """Takes the place of a roll call that its bill's history no longer names."""
    body, _, number = key.rpartition(" ")
    return joined(bill, {"body": body, "rollCallNbr": int(number), _WITHDRAWN: True}, None)


def _split(document: Document) -> Iterator[Piece]:
    def named(call: Json) -> Raw:
        bill = BillKey(*call["bill"])
        payload = {"action": call["action"], "summary": call["summary"]}
        return Raw(shape=ROLL_CALL.name, payload=payload, **bill._asdict(), key=key_of_call(call["action"]))

    return each("roll_call", read_json(document)[ROOT], named)


def _parse(payload: Json) -> RollCall:
    action, summary = payload["action"], payload["summary"] or {}
    if _WITHDRAWN in action:
        raise NotPromotable("the bill's history no longer names it")
    if _as_worded(action) != action:
        raise NotPromotable("its voters are those of another roll call than its line names")
    # The totals are the official ones: the names can fall one short.
    totals = {name: int((summary or action).get(name) or 0) for name in ("yeas", "nays", "abstains", "passes")}
    motion = words(action, "matter") or f"Roll Call {action['rollCallNbr']}"
    if is_budget_isolation(action) and not re.search(r"\bBIR\b", motion):
        motion = f"Budget Isolation Resolution ({motion})"
    votes = [
        (words(vote, "memberName"), _OPTIONS.get(words(vote, "vote"), "other")) for vote in summary.get("votes") or ()
    ]
    return RollCall(
        date=iso_date(action["calendarDate"]),
        motion=motion,
        number=int(action["rollCallNbr"]),
        chamber=CHAMBERS.get(action["body"] or ""),
        passed=carried(action | totals),
        yes=totals["yeas"],
        no=totals["nays"],
        other=totals["abstains"] + totals["passes"],
        votes=tuple(Vote(name, option) for name, option in sorted(votes) if name and not is_vacancy(name)),
    )


ROLL_CALL = Shape("roll-call", RollCall, _parse)
FORMAT = Format("roll-calls", lambda document: document.head.startswith(f'{{"{ROOT}"'), _split, (ROLL_CALL,))
