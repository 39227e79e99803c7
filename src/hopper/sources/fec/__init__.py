"""Campaign money: the Federal Election Commission's bulk files, and its OpenFEC API."""

from hopper.core.jurisdictions import FEDERAL
from hopper.sourcekit.steps import Source, Step
from hopper.sources.fec import api_rows, api_steps, bulk_files, tables
from hopper.sources.fec.api_client import API
from hopper.sources.fec.api_steps import each_cycle
from hopper.sources.fec.bulk_steps import download

SOURCE = Source(
    "fec",
    "FEC",
    formats=(api_rows.FORMAT, *bulk_files.FORMATS),
    steps=(
        Step("candidates", download(bulk_files.CN, bulk_files.CCL), "money"),
        Step("committees", download(bulk_files.CM), "money"),
        Step("contributions", download(bulk_files.PAS2), "money"),
        Step("disbursements", download(bulk_files.OPPEXP), "money"),
        Step("api", each_cycle(api_steps.fill_gaps), "money", needs=API),
        Step("api-candidates", each_cycle(api_steps.candidates), "money", needs=API, by_default=False),
        Step("api-contributions", each_cycle(api_steps.contributions), "money", needs=API, by_default=False),
        Step("api-disbursements", each_cycle(api_steps.disbursements), "money", needs=API, by_default=False),
        Step("api-committees", each_cycle(api_steps.committees), "money", needs=API, by_default=False),
    ),
    jurisdictions=(FEDERAL,),
    tables=(tables.CANDIDATES, tables.COMMITTEES, tables.LINKAGES, tables.CONTRIBUTIONS, tables.DISBURSEMENTS),
    # It loads overnight.
    daily="17 11 * * *",
)
