"""The public tables: bills."""

from sqlalchemy import (
    ARRAY,
    BigInteger,
    Boolean,
    Date,
    ForeignKey,
    Integer,
    Text,
)
from sqlalchemy.dialects.postgresql import JSONB

from hopper.db.tables.declaring import Section, Time, bill, legislator

# fmt: off
_BILLS = Section("Bills")

SESSIONS = _BILLS.table("sessions", order="id")(
    id=Integer, jurisdiction=Text, name=Text, start_year=Integer, end_year=Integer, special=Boolean, ordinal=Integer,
    closed=Boolean, tier=Text, adjourned_at=Time,
)

ENTITIES_BILLS = _BILLS.table("entities_bills", order="id", is_promoted=True)(
    id=BigInteger, session_id=ForeignKey("sessions.id"), jurisdiction=Text, session=Text, identifier=Text, title=Text,
    measure=Text, chamber=Text, url=Text, source_summary=Text, status=Text, own_status=Text, substituted_by=Text,
    introduced_date=Date, last_action_date=Date, prism_score=Integer, prism_summary=Text, prism_rating_category=Text,
    source=Text, prism_bill_id=Text, nyleg_bill_id=Text, openstates_bill_id=Text, legiscan_bill_id=Text,
    alison_bill_id=Text, registry_bill_id=Text, part_sources=JSONB, hidden=Boolean, texts_differ=Boolean,
    law_number=Text, enacted_date=Date, effective_date=Date, veto=Text, veto_overridden=Boolean, other_opinions=JSONB,
    official_url=Text,
)

BILL_SUBJECTS = _BILLS.table("bill_subjects", order="bill_id, position", owner="bill_id", is_promoted=True)(
    bill_id=bill(), position=Integer, subject=Text,
)

BILL_ACTIONS = _BILLS.table("bill_actions", order="bill_id, position", owner="bill_id", is_promoted=True)(
    bill_id=bill(), position=Integer, action_date=Date, description=Text, chamber=Text, action_type=Text,
    effective_type=Text, act_date=Date,
)

BILL_SPONSORSHIPS = _BILLS.table("bill_sponsorships", order="bill_id, position", owner="bill_id", is_promoted=True)(
    bill_id=bill(), sponsor_key=Text, legislator_id=legislator(), name=Text, role=Text, is_person=Boolean,
    withdrawn_date=Date, position=Integer, party=Text,
)

BILL_RELATIONS = _BILLS.table("bill_relations", order="bill_id, position", owner="bill_id", is_promoted=True)(
    bill_id=bill(), position=Integer, relation=Text, session=Text, identifier=Text, related_bill_id=bill(),
)

BILL_TITLES = _BILLS.table("bill_titles", order="bill_id, position", owner="bill_id", is_promoted=True)(
    bill_id=bill(), position=Integer, title=Text, kind=Text,
)

BILL_DOCUMENTS = _BILLS.table("bill_documents", order="bill_id, position", owner="bill_id", is_promoted=True)(
    bill_id=bill(), position=Integer, kind=Text, title=Text, document_date=Date, url=Text,
)

BILL_SOURCE_IDS = _BILLS.table(
    "bill_source_ids", order="bill_id, source, source_id", owner="bill_id", is_promoted=True
)(
    bill_id=bill(), source=Text, source_id=Text,
)

BILL_TEXTS = _BILLS.table("bill_texts", order="bill_id, position", owner="bill_id", is_promoted=True)(
    bill_id=bill(), source=Text, version=Text, position=Integer, version_date=Date, url=Text, text=Text,
)

BILL_VERSIONS = _BILLS.table("bill_versions", order="bill_id, source, version", owner="bill_id", is_promoted=True)(
    bill_id=bill(), source=Text, version=Text, previous_version=Text, words_added=Integer, words_removed=Integer,
    diff=JSONB,
)

ROLL_CALLS = _BILLS.table("roll_calls", order="id", owner="bill_id", is_promoted=True)(
    id=BigInteger, bill_id=bill(), roll_call_key=Text, source=Text, vote_date=Date, chamber=Text, motion=Text,
    passed=Boolean, yes_count=Integer, no_count=Integer, other_count=Integer, complete=Boolean,
    session_id=ForeignKey("sessions.id"), jurisdiction=Text, session=Text, number=Integer, result=Text, required=Text,
    subject=Text, tie_breaker=Text, tie_breaker_option=Text, filed_under=Text, also_under=ARRAY(Text),
)

VOTES = _BILLS.table("votes", order="roll_call_id, position", owner="roll_call_id", is_promoted=True)(
    roll_call_id=ForeignKey("roll_calls.id"), position=Integer, voter_key=Text, legislator_id=legislator(), name=Text,
    option=Text, party=Text, choice=Text,
)

BILL_EVENTS = _BILLS.table("bill_events", order="id", owner="bill_id")(
    id=BigInteger, bill_id=bill(), kind=Text, detail=JSONB, run_id=BigInteger, occurred_at=Time, correction=Boolean,
)

SCORING_QUEUE = _BILLS.table("scoring_queue")(
    bill_id=bill(), status=Text, enqueued_at=Time, run_id=BigInteger, attempts=Integer, error=Text, forced=Boolean,
)

BILL_TAXONOMY = _BILLS.table("bill_taxonomy", order="bill_id", owner="bill_id")(
    bill_id=bill(), categories=ARRAY(Text), policy_actions=ARRAY(Text), special_flags=ARRAY(Text),
)

BILL_SCORES = _BILLS.table("bill_scores", order="bill_id", owner="bill_id")(
    bill_id=bill(), model_score=Integer, withheld=Text, factors=JSONB, quotes_dropped=Integer, basis=Text,
    text_version=Text, parts=Integer, characters_read=Integer, characters=Integer, partly_read=Boolean, model=Text,
    model_digest=Text, rubric_version=Text, input_hash=Text, scored_at=Time, test_id=Integer,
)

MODEL_TESTS = _BILLS.table("model_tests", order="id")(
    id=Integer, model=Text, model_digest=Text, rubric_version=Text, rubric_hash=Text, passed=Boolean, verdict=Text,
    measures=JSONB, tested_at=Time,
)
# fmt: on
