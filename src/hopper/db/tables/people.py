"""The public tables: people."""

from sqlalchemy import (
    ARRAY,
    BigInteger,
    Boolean,
    Date,
    Double,
    ForeignKey,
    Integer,
    Text,
)
from sqlalchemy.dialects.postgresql import JSONB

from hopper.db.tables.declaring import Section, Time, legislator, person

# fmt: off
_PEOPLE = Section("People")

PEOPLE = _PEOPLE.table("people", order="slug", is_promoted=True)(
    slug=Text, display_name=Text, given_name=Text, family_name=Text, other_names=ARRAY(Text), role_title=Text,
    birth_date=Date, gender=Text, image=Text, bio=Text, contact=JSONB, external_ids=JSONB, hidden=Boolean,
    search_words=Text,
)

PEOPLE_ALIASES = _PEOPLE.table("people_aliases")(
    alias=Text, people_slug=person(),
)

ENTITIES_LEGISLATORS = _PEOPLE.table("entities_legislators", order="id", is_promoted=True)(
    id=BigInteger, people_slug=person(), jurisdiction=Text, level=Text, state=Text, chamber=Text, party=Text,
    district=Text, active=Boolean, bioguide_id=Text, openstates_id=Text, fec_candidate_id=Text, hidden=Boolean,
    ideology_score=Double, prism_score=Double, effectiveness_score=Double, bipartisanship_score=Double,
    donor_alignment_score=Double, vote_ideology_score=Double,
)

LEGISLATOR_ALIASES = _PEOPLE.table("legislator_aliases")(
    alias=BigInteger, legislator_id=legislator(), former_slug=Text, merged_at=Time,
)

LEGISLATOR_FEC_IDS = _PEOPLE.table(
    "legislator_fec_ids", order="legislator_id, fec_candidate_id", owner="legislator_id", is_promoted=True
)(
    legislator_id=legislator(), fec_candidate_id=Text,
)

OFFICES = _PEOPLE.table("offices", order="id")(
    id=Text, jurisdiction=Text, chamber=Text, name=Text, member_title=Text,
)

PEOPLE_OFFICES = _PEOPLE.table("people_offices", order="person_id, position", owner="person_id", is_promoted=True)(
    person_id=person(), position=Integer, office_id=Text, state=Text, district=Text, party=Text, start_date=Date,
    end_date=Date, dates_approximate=Boolean,
)

COMMITTEES = _PEOPLE.table("committees", order="id", is_promoted=True)(
    id=Text, jurisdiction=Text, code=Text, name=Text, chamber=Text, parent_id=Text, url=Text, other_names=ARRAY(Text),
    duplicate_of=Text,
)

COMMITTEE_MEMBERSHIPS = _PEOPLE.table(
    "committee_memberships", order="committee_id, legislator_id", owner="legislator_id", is_promoted=True
)(
    committee_id=ForeignKey("committees.id"), legislator_id=legislator(), role=Text, rank=Integer,
)
# fmt: on
