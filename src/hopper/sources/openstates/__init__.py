"""Open States: the people and bills of the 50 states, DC and Puerto Rico."""

from hopper.core.jurisdictions import STATES
from hopper.sourcekit.steps import Source
from hopper.sources.openstates import (
    api_client,
    api_replies,
    csv_export,
    dump,
    export_readme,
    formatted_layout,
    json_export,
    mirror,
    people,
    scraper_output,
    scraping,
    texts,
)

SOURCE = Source(
    "openstates",
    "Open States",
    formats=(
        texts.FORMAT,
        formatted_layout.TEXTS,
        *people.FORMATS,
        scraper_output.FORMAT,
        json_export.FORMAT,
        api_replies.FORMAT,
        *csv_export.FORMATS,
        export_readme.FORMAT,
        dump.FORMAT,
    ),
    steps=(*people.STEPS, mirror.STEP, api_client.STEP, scraping.STEP, dump.STEP, texts.STEP),
    jurisdictions=tuple(STATES),
    takes_since=True,
    # With a key, New York comes from its own legislature.
    excluded_by_default=lambda settings: ("ny",) if settings.key("NYLEG_API_KEY") else (),
)
