"""Alabama: ALISON, the GraphQL service behind the Legislature's own site."""

from hopper.sourcekit.steps import Source, Step
from hopper.sources.alison import replies, roll_calls, steps, texts
from hopper.sources.alison.conventions import AL, describe_session

SOURCE = Source(
    "alison",
    "Alabama",
    formats=(texts.FORMAT, roll_calls.FORMAT, replies.REPLY),
    steps=(
        Step("members", steps.read_members, "members"),
        Step("sessions", steps.read_sessions, "bills"),
        Step("votes", steps.read_votes, "bills", with_all=True),
        Step("texts", steps.read_texts, "bills", by_default=False, with_all=True),
    ),
    jurisdictions=(AL,),
    describe_session=describe_session,
)
