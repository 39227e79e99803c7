"""New York: the Senate's Open Legislation API, version 3."""

from hopper.sourcekit.steps import Source, Step
from hopper.sources.nyleg import replies, steps
from hopper.sources.nyleg.client import API
from hopper.sources.nyleg.conventions import NY, describe_session

SOURCE = Source(
    "nyleg",
    "New York",
    formats=(replies.REPLY,),
    steps=(
        Step("members", steps.members, "members", needs=API),
        Step("lists", steps.lists, "bills", needs=API),
        Step("updates", steps.updates, "bills", needs=API),
        Step("details", steps.details, "bills", needs=API, fetches_details=True),
        # Every version's text comes with the bill's detail, so this is only another name for that step.
        Step("texts", steps.details, "bills", needs=API, by_default=False),
    ),
    jurisdictions=(NY,),
    describe_session=describe_session,
    takes_since=True,
)
