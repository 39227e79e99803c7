"""Roll calls and texts. Each names its bill by the vendor's id alone, and a roll call its voters too."""

import base64
import hashlib
from dataclasses import replace

from hopper.core.errors import BadInput
from hopper.core.jurisdictions import FEDERAL
from hopper.files.text.extraction import from_document
from hopper.records import RollCall, Text, Vote, VoteOption
from hopper.records.roll_calls import number_in
from hopper.sourcekit.formats import UNPLACED, Json, NotPromotable, Piece, Raw, Shape, Skipped
from hopper.sources.legiscan.dating import Dated
from hopper.sources.legiscan.fields import BILL_ID, chamber_of, day_of, plain, unknown_chambers
from hopper.sources.legiscan.people import person_key

#: By `type_id`: fiscal notes, analyses and veto papers.
_PAPERS_BESIDE_THE_BILL = frozenset({7, 8, 12, 13})
_OPTIONS: dict[int, VoteOption] = {1: "yes", 2: "no", 3: "not voting", 4: "absent"}
#: Congress has no `Absent`: the vendor files its `Not Voting` there, and its `Present` under NV.
_OWN_OPTIONS: dict[str, dict[int, VoteOption]] = {FEDERAL: _OPTIONS | {3: "present", 4: "not voting"}}
#: By `type_id`: a draft or prefile, introduced, enrolled and chaptered. The others alternate in between.
_STAGES = {9: 0, 11: 0, 1: 1, 5: 3, 6: 4}
_IN_BETWEEN = 2
_MORE_THAN_ANY_ID = 10**9


def raw_roll_call(shape: Shape, call: Json, dated: Dated) -> Raw:
    return _unplaced(shape, call, "roll_call_id", dated)


def raw_text(text: Json) -> Piece:
    if int(text.get("type_id") or 0) in _PAPERS_BESIDE_THE_BILL:
        return Skipped("a paper beside the bill, such as a fiscal note", "text")
    return _unplaced(TEXT, text, "doc_id", Dated())


def _unplaced(shape: Shape, fields: Json, id_field: str, dated: Dated) -> Raw:
    bill_id, own_id = str(int(fields[BILL_ID])), str(int(fields[id_field]))
    return Raw(
        shape=shape.name, payload=fields, jurisdiction=UNPLACED, identifier=bill_id, key=own_id, **dated._asdict()
    )


def _parse_roll_call(call: Json) -> RollCall:
    codes = _OWN_OPTIONS.get(call.get("jurisdiction", ""), _OPTIONS)
    options = {(person_key(vote), codes.get(int(vote["vote_id"]), "other")) for vote in call.get("votes") or ()}
    return RollCall(
        date=day_of(call["date"]),
        motion=(motion := plain(call.get("desc"))),
        number=number_in(motion),
        # Now and then it gives Congress's roll call 79 as `RC# 7`, or 190 as `RC# 10`.
        number_is_hint=call.get("jurisdiction") == FEDERAL,
        chamber=chamber_of(call.get("chamber"), call.get("jurisdiction", "")),
        passed=bool(int(call["passed"])) if "passed" in call else None,
        yes=int(call["yea"]),
        no=int(call["nay"]),
        other=int(call.get("nv") or 0) + int(call.get("absent") or 0),
        votes=tuple(Vote("", option, key) for key, option in sorted(options)),
    )


def _parse_text(text: Json) -> Text:
    body, day = base64.b64decode(text["doc"]), day_of(text.get("date"))
    digest = hashlib.md5(body, usedforsecurity=False).hexdigest()
    if (text.get("text_hash") or digest) != digest:
        raise BadInput("the document is damaged: its MD5 is not its text_hash")
    # How struck matter is marked goes by the state, which promote adds when it places the text.
    if "jurisdiction" not in text:
        raise NotPromotable("its bill has not been staged")
    try:
        words = from_document(body, text["jurisdiction"])
    except BadInput as error:
        raise NotPromotable(str(error)) from None
    doc_id = int(text["doc_id"])
    return Text(
        # A type repeats, as `Amended` does, and many states date no text.
        version=str(doc_id),
        name=text.get("type") or "Text",
        text=words,
        date=day,
        url=text.get("state_link"),
        stage=_STAGES.get(int(text.get("type_id") or 0), _IN_BETWEEN) * _MORE_THAN_ANY_ID + doc_id,
    )


ROLL_CALL = Shape("roll-call", RollCall, _parse_roll_call, unknown_codes=lambda call: unknown_chambers([call]))
CSV_ROLL_CALL = replace(ROLL_CALL, name="csv-roll-call")
TEXT = Shape("text", Text, _parse_text)
