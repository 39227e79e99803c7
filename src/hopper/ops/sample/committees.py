"""An invented committee in each legislature, and the coming meetings of the Senate's."""

import json
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from typing import Any

from hopper.core import clock
from hopper.ops.sample.invention import COMMITTEE
from hopper.records import Chamber

_CODE, _SEATS = "SSZZ", 7
#: The days from today, the matter, and the number of the Senate's bill that is heard. In the evening, today in UTC is
#: already tomorrow at the Capitol, so the schedule begins a day early.
_SCHEDULE = (
    (-1, "To examine the fictional price of rainbows.", 2),
    (0, "To examine the fictional shortage of teapots.", 1),
    (2, "To consider fictional rules for jetpacks.", 3),
    (5, "To examine the fictional census of gnomes.", 4),
)


def state_committee(id_: str, state: str, chamber: Chamber, members: dict[str, str]) -> dict[str, Any]:
    """As the people repository has it. `members` are the chamber's names, by id."""
    return {
        "id": id_,
        "jurisdiction": f"ocd-jurisdiction/country:us/state:{state}/government",
        "classification": "committee",
        "name": COMMITTEE,
        "chamber": chamber,
        "members": [
            {"name": name, "role": "member" if place else "chair", "person_id": person_id}
            for place, (person_id, name) in enumerate(list(members.items())[:_SEATS])
        ],
    }


def write_senate_committee(folder: Path, congress: int, bioguides: list[str]) -> Iterator[Path]:
    seats = [{"bioguide": id_, "rank": rank} for rank, id_ in enumerate(bioguides[:_SEATS], 1)]
    committee = {"type": "senate", "name": f"Senate Committee on {COMMITTEE}", "thomas_id": _CODE}
    meetings = "".join(
        f"""<meeting><identifier>{number}</identifier><cmte_code>{_CODE}00</cmte_code><committee>{COMMITTEE}</committee>
<type>Hearing</type><date_iso_8601>{clock.today() + timedelta(days)}</date_iso_8601>
<time_iso_8601>10:00:00</time_iso_8601><room>Room 0</room><matter>{matter}</matter>
<Documents><AssociatedDocument congress="{congress}" document_prefix="SN" document_num="{number}"/></Documents>
</meeting>"""
        for days, matter, number in _SCHEDULE
    )
    for name, content in {
        "committees-current.json": json.dumps([committee]),
        "committee-membership-current.json": json.dumps({_CODE: [seats[0] | {"title": "Chair"}, *seats[1:]]}),
        "hearings.xml": f'<?xml version="1.0"?><css_meetings_scheduled>{meetings}</css_meetings_scheduled>',
    }.items():
        (folder / name).write_text(content)
        yield folder / name
