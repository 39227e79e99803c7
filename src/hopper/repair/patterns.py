"""Regular expressions that cut a value out of the text round it."""

import re
from collections.abc import Iterator

from hopper.repair.page_text import Spot
from hopper.repair.value_patterns import BILL_NUMBER, CHAMBER, DATE, HONORIFIC, date_like

ANY_TITLE = rf"(?:{HONORIFIC} +)?"
#: Between names. A suffix and a committee's name have commas of their own.
BETWEEN_NAMES = (
    r"(?:,? +(?:and|&) +|, +(?!(?:Jr|Sr|II|III|IV)\b)|; +| +[-–|•·/] +|\n)(?!.*Committee$)" + ANY_TITLE,
    r"(?:; +(?:and +)?| +[-–|•·/] +|\n)" + ANY_TITLE,
)
_VARIES = re.compile(
    rf"(?P<title>\b{HONORIFIC} +)|(?P<date>{DATE})|(?P<bill>{BILL_NUMBER})|(?P<ordinal>\d+(?:st|nd|rd|th)\b)"
    r"|(?P<number>\d+)|(?P<space> +)|(?P<line>\n)|(?P<other>.)"
)
_STAND_INS = {
    "title": ANY_TITLE,
    "bill": BILL_NUMBER,
    "ordinal": r"\d+(?:st|nd|rd|th)",
    "number": r"\d+",
    "space": " +",
    "line": r"\n",
}
_LAST_LABEL = re.compile(r"(?:[A-Z][A-Za-z()]* ){0,2}[A-Z][A-Za-z()]*(?: [a-z]+){0,2}: *(?:\S+ +)?$")


def general(text: str) -> str:
    """Matches this text as another bill's page would have it."""
    return _VARIES.sub(_stand_in, text)


def _stand_in(found: re.Match[str]) -> str:
    return date_like(found[0]) if found["date"] else _STAND_INS.get(found.lastgroup or "") or re.escape(found[0])


def form_of(field: str, value: str) -> str | None:
    """None for free text."""
    if field == "session":
        return general(value)
    if field.endswith("date"):
        return date_like(value)
    return {"identifier": BILL_NUMBER, "chamber": CHAMBER}.get(field)


def cuts(spot: Spot, form: str | None = None, names: bool = False) -> Iterator[tuple[float, str]]:
    """Patterns whose one group is the value, each with its cost."""
    for before, opening in _openings(spot, form):
        if names and not opening.endswith(ANY_TITLE):
            opening += ANY_TITLE
        for after, middle, closing in _closings(spot, form):
            yield before + after, f"{opening}({middle}){closing}"


def _openings(spot: Spot, form: str | None) -> Iterator[tuple[float, str]]:
    before = spot.before
    above = spot.text[: spot.start - len(before)].rstrip("\n").rpartition("\n")[2]
    if before.strip():
        yield 0.5 if re.search(r"[:-]", before) else 1.5, f"^{general(before)}"
        if (label := _LAST_LABEL.search(before)) and label.start():
            yield 1.5, general(label[0])
        elif len(last := before.split()[-2:]) == 2:
            yield 3, general(before[before.rfind(last[0]) :])
    if above and not re.sub(HONORIFIC, "", before).strip():
        yield 1 if above.endswith(":") else 2, rf"^{general(above)}\n{general(before)}"
    if not (above or before.strip()):
        yield 0.5, r"\A"
    if form:
        yield (3, "") if before.strip() else (1.5, "^")


def _closings(spot: Spot, form: str | None) -> Iterator[tuple[float, str, str]]:
    after = spot.after
    if not after.strip():
        yield 0, form or ".+", "$"
        return
    yield 0.5, form or ".+", f"{general(after)}$"
    if form:
        # What follows a year may be all that says that the session is a special one.
        yield 1 if after.lstrip()[0].isalpha() else 0.3, form, r"(?!\d)" if after[0].isalpha() else r"(?!\w)"
    # A dash or a bracket alone could be in another bill's title, so the text must end at a word.
    elif next_word := re.match(r"\W*[^\W\d]{3,}:?", after):
        yield 3, ".+?", general(next_word[0])


def line_patterns(text: str, spans: dict[str, tuple[int, int]]) -> Iterator[str]:
    """For actions that are lines of one text. `spans` says where the parts of one of them stand."""
    order = sorted(spans, key=spans.__getitem__)
    edges = [edge for part in order for edge in spans[part]]
    if edges != sorted(edges):
        return
    gaps = [text[: edges[0]].rpartition("\n")[2]]
    gaps += [text[start:end] for start, end in zip(edges[1:-1:2], edges[2::2], strict=True)]
    gaps.append("" if order[-1] == "description" else text[edges[-1] :].partition("\n")[0])
    between = [general(gap) for gap in (gaps[0].lstrip(), *gaps[1:])]
    day = date_like(text[slice(*spans.get("date", (0, 0)))])
    groups = {"date": f"(?P<date>{day})", "chamber": f"(?P<chamber>{CHAMBER})", "description": "(?P<description>.+?)"}
    pieces = [piece for gap, part in zip(between, order, strict=False) for piece in (gap, groups[part])] + between[-1:]
    if "chamber" in order:
        at = 2 * order.index("chamber") + 1
        # In columns of plain text, only the wider gap tells a chamber from a description that starts with one.
        after = "  +" if re.fullmatch("  +", gaps[at // 2 + 1]) else pieces[at + 1]
        without = r"[ \n|:,–-]+" if 0 < order.index("chamber") < len(order) - 1 else ""
        pieces[at - 1 : at + 2] = [f"(?:{pieces[at - 1]}{pieces[at]}{after}|{without})"]
    pattern = f"^ *{''.join(pieces)}$"
    if order[-1] == "description":
        yield pattern.replace(groups["description"], rf"(?P<description>.+(?:\n +(?! |{day}).+)*)")
    yield pattern
