"""A bill's versions as the vendor lists them: a note, perhaps a date, and links to the state's own site."""

import re
from collections import Counter
from collections.abc import Iterator

from hopper.sourcekit.formats import Json
from hopper.sources.openstates.fields import listed, one_spaced

UNNAMED = "Text"
_LONGEST_NAME = 200
_BEST_FIRST = ("text/html", "application/pdf", "text/plain")
#: Most states date no version, so its wording must place it. The first that matches counts.
_STAGES = (
    (r"chapter|public (?:act|law)|(?:session|slip) law|signed|approved|^act\b|enacted", 30),
    (r"enroll|\bfinal\b|ratified|both", 21),
    (r"conference", 20),
    (r"re-?engross", 5),
    (r"engross|passed|adopted|perfected|^third", 4),
    (r"pre-?fil|\bdraft\b", 0),
    (r"introduc|original|\bfiled\b|^first|offered", 1),
)
_AMENDED_IN_COMMITTEE = 2
_IN_ONE_CHAMBER = range(2, 10)
_BESIDE_THE_BILL = re.compile(r"(?i)\b(?:amendment|amd|motion|fiscal|note|analysis|summary)\b")
_STILL_THE_BILL = re.compile(r"(?i)engross|enroll|substitute|as amended|constitutional|introduc|\bwith\b|reprint")
_NUMBERED_AMENDMENT = re.compile(r"\b(?:AM|FA|ER|ST|MO)\d+$")
_DAY_AS_NAME = re.compile(r"(\d\d?)/(\d\d?)/(\d{4})")


def named(versions: list[Json]) -> Iterator[tuple[str, Json]]:
    """A note can repeat, as `Amended` does; the later ones are then numbered."""
    seen: Counter[str] = Counter()
    for version in sorted(versions, key=_age):
        note = "".join(filter(str.isprintable, one_spaced(version.get("note"))))[:_LONGEST_NAME] or UNNAMED
        seen[note] += 1
        yield note if seen[note] == 1 else f"{note} ({seen[note]})", version


def _age(version: Json) -> tuple[str, list[tuple[int, str]]]:
    urls = [link.get("url") or "" for link in listed(version, "links")]
    return version.get("date") or "", sorted((len(url), url) for url in urls)


def link_rank(link: Json) -> tuple[int, str]:
    media_type = link.get("media_type")
    return _BEST_FIRST.index(media_type) if media_type in _BEST_FIRST else len(_BEST_FIRST), link["url"]


def stage_of(name: str, identifier: str) -> int:
    wording = _wording(name).lower()
    stage = next((stage for words, stage in _STAGES if re.search(words, wording)), _AMENDED_IN_COMMITTEE)
    second_chamber = r"\b(?:house|assembly)\b" if identifier.startswith("S") else r"\bsenate\b"
    return stage + len(_IN_ONE_CHAMBER) if stage in _IN_ONE_CHAMBER and re.search(second_chamber, wording) else stage


def date_of(name: str, version: Json) -> str:
    """South Carolina has the day only as the note."""
    named_day = _DAY_AS_NAME.match(name)
    return version.get("date") or ("{2}-{0:0>2}-{1:0>2}".format(*named_day.groups()) if named_day else "")


def is_the_bill(name: str, version: Json) -> bool:
    """Some states list floor amendments and fiscal notes among the versions."""
    wording = _wording(name)
    is_beside = version.get("classification") == "amendment" or _BESIDE_THE_BILL.search(wording)
    return not _NUMBERED_AMENDMENT.search(wording) and (not is_beside or bool(_STILL_THE_BILL.search(wording)))


def _wording(name: str) -> str:
    """Maryland adds the bill's title after a dash."""
    return name.partition(" - ")[0]
