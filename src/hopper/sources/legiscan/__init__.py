"""LegiScan: the people, bills, roll calls and texts of Congress, the 50 states and DC."""

from hopper.sourcekit.steps import Source
from hopper.sources.legiscan import changes, csv_tables, datasets, hearings, json_files, texts
from hopper.sources.legiscan.fields import BILL_ID, STATES
from hopper.sources.legiscan.naming import describe_session

SOURCE = Source(
    "legiscan",
    "LegiScan",
    formats=(*json_files.FORMATS, *csv_tables.FORMATS),
    steps=(datasets.STEP, *changes.STEPS, hearings.STEP, texts.STEP),
    jurisdictions=STATES,
    describe_session=describe_session,
    bill_id_field=BILL_ID,
)
