"""XPaths that lead to an element. Each has a cost: how likely it is to miss on a page that we have not seen."""

import re
from collections.abc import Iterator
from itertools import islice

from hopper.repair.page_text import Element, PageText, Piece, Route
from hopper.sourcekit.site_layouts import compiled

#: The cost of a route that only counts its way down from the top of the page.
BRITTLE = 50.0
_PER_INDEX = 1.5
_MOST_ROUTES = 10
_ANCESTORS = 8
_LABELS_BEFORE, _LABELS_AFTER = 6, 2
_NAMING_ATTRIBUTE = re.compile(r"data-[\w-]+|itemprop|name|property|role|headers|aria-label(?:ledby)?|rel")
_TELLING_TAGS = frozenset({"title", "h1", "main", "body", "html", "pre", "time", "dd", "dt"})


def literal(text: str) -> str:
    if "'" not in text:
        return f"'{text}'"
    return f'"{text}"' if '"' not in text else "concat('" + text.replace("'", "', \"'\", '") + "')"


def select(within: Element, xpath: str) -> list[Element]:
    try:
        found: list[Element] = compiled("xpath", xpath)(within)
    except ValueError:
        return []
    return found


def tag_of(element: Element) -> str:
    """Word's `o:p` would read as a namespace."""
    return tag if re.fullmatch(r"[a-z][\w-]*", tag := str(element.tag)) else f"*[name()={literal(tag)}]"


def landmarks(element: Element) -> Iterator[Route]:
    """Steps that tell an element from the others by what it is, and not by where."""
    tag = tag_of(element)
    if name := element.get("id"):
        # A numbered id is a position in disguise.
        yield Route(4.5 if re.search(r"[_-]\d+$", name) else 1, f"{tag}[@id={literal(name)}]")
        if len(stem := re.sub(r"\d+\D{0,20}$", "", name)) >= 3 and stem != name:
            yield Route(1.2, f"{tag}[starts-with(@id, {literal(stem)})]")
    for attribute, value in element.items():
        if _NAMING_ATTRIBUTE.fullmatch(str(attribute)):
            yield Route(1.5, f"{tag}[@{attribute!s}={literal(value)}]")
            yield Route(3, f"{tag}[@{attribute!s}]")
    for name in element.get("class", "").split()[:4]:
        yield Route(2, f"{tag}[contains(concat(' ', normalize-space(@class), ' '), {literal(f' {name} ')})]")
    if target := element.get("href"):
        # The last word of a link's path and its first parameter say what it leads to.
        path, _, query = re.sub(r"^\w+://[^/]*", "", target).partition("?")
        for stem in {*re.findall(r"[A-Za-z][\w.-]{2,}/?", path)[-2:], query.partition("=")[0]}:
            if len(stem) >= 3 and not re.search(r"\d", stem):
                yield Route(2.5, f"{tag}[contains(@href, {literal(stem)})]")
    yield Route(2.5 if tag in _TELLING_TAGS else 4.5, tag)


def chain(top: Element, node: Element) -> list[Element]:
    """The elements below `top`, down to `node`."""
    line = [node, *node.iterancestors()]
    return line[: line.index(top)][::-1]


def steps_down(top: Element, node: Element) -> Iterator[Route]:
    """Each starts with a slash, or is empty."""
    if not (below := chain(top, node)):
        yield Route(0, "")
        return
    yield Route(0.3 * len(below), "".join(f"/{tag_of(element)}" for element in below))
    for landmark in landmarks(node):
        yield Route(landmark.cost / 4, f"//{landmark.xpath}")
    for backwards in (False, True):
        indexes = [_index(element, backwards) for element in below]
        if count := sum(map(bool, indexes)):
            path = "".join(f"/{tag_of(element)}{index}" for element, index in zip(below, indexes, strict=True))
            yield Route(0.3 * len(below) + _PER_INDEX * count + 0.5 * backwards, path)


def _index(element: Element, backwards: bool) -> str:
    before, after = (sum(1 for _ in element.itersiblings(str(element.tag), preceding=way)) for way in (True, False))
    if not before + after:
        return ""
    return "[last()]" if backwards and not after else f"[{before + 1}]"


def routes_to(node: Element, text: PageText) -> list[Route]:
    """The cheapest few of those that find this element alone on this page."""
    if node not in text.routes:
        distinct = {route.xpath: route for route in sorted(_routes(node, text), reverse=True)}
        sure = (route for route in sorted(distinct.values()) if select(text.page.root, route.xpath) == [node])
        text.routes[node] = list(islice(sure, _MOST_ROUTES))
    return text.routes[node]


def _routes(node: Element, text: PageText) -> Iterator[Route]:
    if node.tag == "body":
        yield Route(2.5, "//body")
        return
    for height, top in enumerate(islice((node, *node.iterancestors()), _ANCESTORS)):
        for landmark in landmarks(top):
            for down in steps_down(top, node):
                # Counting is fair inside a named box, but not inside any box.
                counts = "[" not in landmark.xpath and re.search(r"\[(?:\d+|last\(\))\]", down.xpath)
                yield Route(landmark.cost + 0.2 * height + BRITTLE * bool(counts), f"//{landmark.xpath}").then(down)
    for down in steps_down(text.page.root, node):
        yield Route(BRITTLE if "[" in down.xpath else 5, "/html").then(down)
    inside = text.spans[node]
    nearby = (
        (range(inside.start - 1, -1, -1), _LABELS_BEFORE, 2.0),
        (inside, _LABELS_BEFORE, 2.5),
        (range(inside.stop, len(text.pieces)), _LABELS_AFTER, 4.0),
    )
    for numbers, most, cost in nearby:
        labelled = ((distance, n) for distance, n in enumerate(numbers[:40]) if text.pieces[n].label)
        for distance, number in islice(labelled, most):
            for route in _from_label(text.pieces[number], node, number < inside.start):
                # A sentence is more often a passing notice than a label.
                is_sentence = text.pieces[number].label.endswith((".", "!"))
                yield Route(cost + 0.4 * distance + 3 * is_sentence, "").then(route)


def _from_label(piece: Piece, node: Element, is_before: bool) -> Iterator[Route]:
    start = f"//text()[normalize-space()={literal(piece.label)}]"
    above, line = [piece.parent, *piece.parent.iterancestors()], [node, *node.iterancestors()]
    if node in above:
        yield Route(0.1 * above.index(node), start + "/.." * (above.index(node) + 1))
        return
    ups = next(height for height, element in enumerate(above) if element in line)
    shared = above[ups]
    branch = line[line.index(shared) - 1]
    children = list(shared)
    if ups:
        origin = float(children.index(above[ups - 1]))
    else:
        origin = -0.5 if piece.follows is None else children.index(piece.follows) + 0.5
    ends = sorted((origin, children.index(branch)))
    between = sum(child.tag == branch.tag for number, child in enumerate(children) if ends[0] < number < ends[1])
    axis = "following-sibling" if is_before else "preceding-sibling"
    across = Route(0.1 * ups + min(between, 3) * _PER_INDEX, f"{start}{'/..' * ups}/{axis}::{tag_of(branch)}")
    for down in steps_down(branch, node):
        yield across.then(Route(0, f"[{between + 1}]")).then(down)


def steps_to_each(container: Element, item: Element, text: PageText) -> Iterator[Route]:
    """From a container to an item and its likes. Each starts with a slash."""
    first, *rest = below = chain(container, item)
    tails = list(steps_down(first, item))
    for tail in tails:
        yield Route(0, f"/{tag_of(first)}").then(tail)
    for landmark in landmarks(first):
        yield Route(0.5 + landmark.cost / 4, f"/{landmark.xpath}").then(tails[0])
    for landmark in landmarks(item) if rest else ():
        yield Route(0.5 + landmark.cost / 4, f"//{landmark.xpath}")
    # Items that run on from a heading, in no box of their own.
    fences = [
        [f"[{axis}-sibling::node()[normalize-space()={literal(label)}]]" for label in _headings(first, text, axis)]
        for axis in ("preceding", "following")
    ]
    for opening in fences[0]:
        for closing in ["", *fences[1]]:
            yield Route(1.5 if closing else 2, f"/{tag_of(first)}{opening}{closing}").then(tails[0])
    # Cells that a style sheet sets out in rows.
    if len(below) == 1:
        place = sum(isinstance(sibling.tag, str) for sibling in first.itersiblings(preceding=True)) + 1
        for period in range(2, 6):
            yield Route(3, f"/*[position() mod {period} = {place % period}]")


def _headings(item: Element, text: PageText, axis: str) -> list[str]:
    others = (other for other in item.itersiblings(preceding=axis == "preceding") if other.tag != item.tag)
    spans = (text.spans.get(other, ()) for other in others)
    labels = (text.pieces[span[0]].label for span in spans if len(span) == 1)
    return list(islice(dict.fromkeys(label for label in labels if len(label) > 4), 3))
