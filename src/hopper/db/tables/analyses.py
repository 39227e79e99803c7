"""The public tables: action wordings and shared text."""

from sqlalchemy import REAL, BigInteger, Boolean, Double, Integer, Text
from sqlalchemy.dialects.postgresql import JSONB

from hopper.db.tables.declaring import Section, Time, bill

# fmt: off
_ACTION_WORDINGS = Section("Action wordings")

ACTION_MAPPINGS = _ACTION_WORDINGS.table("action_mappings")(
    wording=Text, example=Text, actions=JSONB, cluster_id=Integer, action_type=Text, method=Text, confidence=REAL,
    standing=Text, mapped_at=Time,
)

ACTION_DECISIONS = _ACTION_WORDINGS.table("action_decisions")(
    jurisdiction=Text, wording=Text, example=Text, action_type=Text, decided_at=Time,
)

_SHARED_TEXT = Section("Shared text")

BILL_SIMILARITIES = _SHARED_TEXT.table(
    "bill_similarities", order="bill_id, other_bill_id", owner="bill_id other_bill_id"
)(
    bill_id=bill(), other_bill_id=bill(), score=Double, relation=Text, bill_share=Double, other_share=Double,
    shared_words=Integer, passages=JSONB,
)

BILL_FAMILIES = _SHARED_TEXT.table("bill_families", order="family_id, position", owner="bill_id")(
    bill_id=bill(), family_id=BigInteger, position=Integer,
)

SUMMARY_MATCHES = _SHARED_TEXT.table("summary_matches", order="bill_id, other_bill_id", owner="bill_id other_bill_id")(
    bill_id=bill(), other_bill_id=bill(), cosine=Double, texts_compared=Boolean,
)
# fmt: on
