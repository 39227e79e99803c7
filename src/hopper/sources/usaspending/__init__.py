"""Federal spending by district: the Treasury's USAspending API."""

from hopper.core.jurisdictions import FEDERAL
from hopper.sourcekit.steps import Source, Step
from hopper.sources.usaspending import replies, steps

SOURCE = Source(
    "usaspending",
    "USAspending",
    formats=replies.FORMATS,
    steps=(Step("districts", steps.districts, "money"), Step("awards", steps.awards, "money")),
    jurisdictions=(FEDERAL,),
    tables=(replies.TOTALS, replies.AWARDS),
    # It loads overnight.
    daily="27 14 * * *",
)
