"""The public tables: staging and runs."""

from sqlalchemy import ARRAY, JSON, BigInteger, Boolean, Date, Integer, LargeBinary, Numeric, Text, Uuid
from sqlalchemy.dialects.postgresql import JSONB

from hopper.db.tables.declaring import Section, Time

# fmt: off
_STAGING_AND_RUNS = Section("Staging and runs")

RAW_INGEST = _STAGING_AND_RUNS.table("raw_ingest")(
    id=BigInteger, source=Text, url=Text, filter=Text, sha256=LargeBinary, size=BigInteger, fetched_at=Time,
    run_id=BigInteger, body=LargeBinary, kept_file=Text, contents=JSONB,
)

MEMBER_STAGING = _STAGING_AND_RUNS.table("member_staging")(
    id=BigInteger, source=Text, format=Text, record_key=Text, jurisdiction=Text, content_hash=LargeBinary, as_of=Time,
    copied_at=Time, fetched_at=Time, merged_at=Time, retired_at=Time, raw_ingest_id=BigInteger, path_inside=Text,
    size=Integer, source_member_id=Text, session_year=Integer, chamber=Text, raw_json=JSONB, supplement_json=JSONB,
)

BILL_STAGING = _STAGING_AND_RUNS.table("bill_staging")(
    id=BigInteger, source=Text, format=Text, record_key=Text, jurisdiction=Text, content_hash=LargeBinary, as_of=Time,
    copied_at=Time, fetched_at=Time, merged_at=Time, retired_at=Time, raw_ingest_id=BigInteger, path_inside=Text,
    size=Integer, session=Text, session_year=Integer, identifier=Text, list_json=JSONB, detail_json=JSONB,
    fingerprint=LargeBinary,
)

PIPELINE_RUNS = _STAGING_AND_RUNS.table("pipeline_runs")(
    id=BigInteger, source=Text, step=Text, scope=Text, status=Text, started_at=Time, finished_at=Time, read=Integer,
    inserted=Integer, updated=Integer, unchanged=Integer, skipped=Integer, quarantined=Integer, counts=JSONB,
    problems=ARRAY(Text), warnings=ARRAY(Text), sequence_id=Uuid, flow_run_id=Uuid, retry_at=Time,
)

SCRAPE_FAILURES = _STAGING_AND_RUNS.table("scrape_failures")(
    id=BigInteger, source=Text, step=Text, stage=Text, location=Text, subject=Text, error=Text, payload=LargeBinary,
    raw_ingest_id=BigInteger, staging_id=BigInteger, as_of=Time, retry_count=Integer, first_failed_at=Time,
    last_failed_at=Time, resolved_at=Time,
)

POLLER_WATERMARKS = _STAGING_AND_RUNS.table("poller_watermarks")(
    source=Text, step=Text, scope=Text, cursor=Text, last_run_at=Time, block_cursor=Text,
)

RAW_FEC_CANDIDATES = _STAGING_AND_RUNS.table("raw_fec_candidates")(
    pull_id=Integer, cycle=Integer, candidate_id=Text, name=Text, party=Text, election_year=Text, state=Text,
    office=Text, district=Text, incumbent_challenge=Text, status=Text, principal_committee_id=Text, street_1=Text,
    street_2=Text, city=Text, mailing_state=Text, zip=Text,
)

RAW_FEC_COMMITTEES = _STAGING_AND_RUNS.table("raw_fec_committees")(
    pull_id=Integer, cycle=Integer, committee_id=Text, name=Text, treasurer_name=Text, street_1=Text, street_2=Text,
    city=Text, state=Text, zip=Text, designation=Text, committee_type=Text, party=Text, filing_frequency=Text,
    organization_type=Text, connected_organization=Text, candidate_id=Text,
)

RAW_FEC_CONTRIBUTIONS = _STAGING_AND_RUNS.table("raw_fec_contributions")(
    pull_id=Integer, cycle=Integer, sub_id=BigInteger, transaction_date=Date, memo=Boolean, earmarked=Boolean,
    amount=Numeric, committee_id=Text, other_id=Text, candidate_id=Text, transaction_type=Text, election=Text,
    image_number=Text,
)

RAW_FEC_DISBURSEMENTS = _STAGING_AND_RUNS.table("raw_fec_disbursements")(
    pull_id=Integer, cycle=Integer, sub_id=BigInteger, transaction_date=Date, memo=Boolean, amount=Numeric,
    committee_id=Text, entity_type=Text, category=Text, image_number=Text,
)

RAW_USASPENDING_BY_DISTRICT = _STAGING_AND_RUNS.table("raw_usaspending_by_district")(
    pull_id=Integer, fiscal_year=Integer, place=Text, geo_layer=Text, shape_code=Text, display_name=Text, state=Text,
    district=Text, amount=Numeric, population=Integer, per_capita=Numeric,
)

RAW_USASPENDING_AWARDS = _STAGING_AND_RUNS.table("raw_usaspending_awards")(
    pull_id=Integer, fiscal_year=Integer, generated_internal_id=Text, award_id=Text, recipient_name=Text,
    recipient_uei=Text, awarding_agency=Text, amount=Numeric, outlays=Numeric, start_date=Date, end_date=Date,
    state=Text, district=Text,
)

SCRAPER_SELECTORS = _STAGING_AND_RUNS.table("scraper_selectors")(
    id=BigInteger, source=Text, layout=Text, fields=JSON, origin=Text, status=Text, evidence=JSONB, history=JSONB,
    created_at=Time,
)

SELECTOR_REPAIR_QUEUE = _STAGING_AND_RUNS.table("selector_repair_queue")(
    failure_id=BigInteger, source=Text, url=Text, layout=Text, failed=JSONB, status=Text, note=Text, queued_at=Time,
)
# fmt: on
