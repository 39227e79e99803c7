"""The FEC's staging tables, and the rules that its files and its API share."""

from datetime import date

from hopper.sourcekit.row_sets import Table

CANDIDATES = Table(
    "raw_fec_candidates",
    "candidate",
    "cycle",
    ("candidate_id", "name", "party", "election_year", "state", "office", "district", "incumbent_challenge", "status",
     "principal_committee_id", "street_1", "street_2", "city", "mailing_state", "zip"),
)  # fmt: skip
COMMITTEES = Table(
    "raw_fec_committees",
    "committee",
    "cycle",
    ("committee_id", "name", "treasurer_name", "street_1", "street_2", "city", "state", "zip", "designation",
     "committee_type", "party", "filing_frequency", "organization_type", "connected_organization", "candidate_id"),
)  # fmt: skip
LINKAGES = Table("raw_fec_linkages", "linkage", "cycle", ("linkage_id", "candidate_id", "committee_id", "designation"))
# Filers mark people as organisations, and name them in memos. So no name or free text is stored, whatever it says.
CONTRIBUTIONS = Table(
    "raw_fec_contributions",
    "contribution",
    "cycle",
    ("sub_id", "transaction_date", "memo", "earmarked", "amount", "committee_id", "other_id", "candidate_id",
     "transaction_type", "election", "image_number"),
    partitioned=True,
)  # fmt: skip
DISBURSEMENTS = Table(
    "raw_fec_disbursements",
    "disbursement",
    "cycle",
    ("sub_id", "transaction_date", "memo", "amount", "committee_id", "entity_type", "category", "image_number"),
    partitioned=True,
)

#: Entity types. Any other, or none, may be a person.
ORGANISATIONS = frozenset({"ORG", "COM", "PAC", "PTY", "CCM"})
PEOPLE = frozenset({"IND", "CAN"})
A_PERSON = "the other side is, or may be, a person"
#: The designations of a candidate's own campaign: principal and authorised.
OWN_CAMPAIGN = ("P", "A")
FIRST_CYCLE = 1976
_LARGEST_SUB_ID = str(2**63 - 1)


def cycle_of(year: int) -> int:
    return year + year % 2


def recent_cycles(today: date) -> tuple[int, ...]:
    current = cycle_of(today.year)
    return current, current - 2, current - 4


def is_sub_id(cell: str) -> bool:
    return cell.isdigit() and cell.isascii() and (len(cell) < 19 or (len(cell) == 19 and cell <= _LARGEST_SUB_ID))
