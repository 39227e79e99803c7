"""Safe readers for XML, JSON and YAML. Each gives plain JSON values, or says what is wrong."""

import html
import re
from collections.abc import Callable
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import Any

import msgspec
import yaml
from lxml import etree

from hopper.core.errors import BadInput
from hopper.files.blanks import is_blank, nan_as_null
from hopper.files.documents import MAX_NESTING, MAX_VALUES, Document

_TOO_DEEP = f"it is nested more than {MAX_NESTING} levels deep"
_BLOCK_TAG = re.compile(r"</?(?:p|div|br|li|ul|ol|h\d|tr|table)\b[^>]*>", re.IGNORECASE)
_CONFLICT_MARKER = re.compile(r"^<{7,} ", re.MULTILINE)
_TAG = re.compile(r"<!\[CDATA\[|\]\]>|</?[a-zA-Z][^<>]*>")


def read_text(document: Document) -> str:
    body = document.read()
    with document.decoding() as encoding:
        text = body.decode(encoding)
    if (position := text.find("\0")) >= 0:
        raise BadInput(f"it holds a NUL byte at position {position}")
    return text


def check_values(count: int) -> None:
    if count > MAX_VALUES:
        raise BadInput(f"it unfolds to more than {MAX_VALUES:,} values")


def json_values(text: str) -> int:
    """At most. It is told without parsing, so a comma inside a string counts too."""
    return sum(map(text.count, ",[{"))


def _number(text: str) -> int | float:
    """A data frame saves the id 12 as `12.0`."""
    return int(number) if (number := float(text)).is_integer() and abs(number) < 2**53 else number


_JSON, _EXACT_JSON = msgspec.json.Decoder(float_hook=_number), msgspec.json.Decoder(float_hook=Decimal)


def read_json(document: Document) -> Any:
    return _read_json(document, _JSON.decode)


def read_exact_json(document: Document) -> Any:
    """For money: fractions are `Decimal`."""
    return _read_json(document, _EXACT_JSON.decode)


def _read_json(document: Document, decode: Callable[[str], Any]) -> Any:
    if len(text := read_text(document)) > MAX_VALUES:
        check_values(json_values(text))
    try:
        try:
            return decode(text)
        except msgspec.DecodeError:
            return decode(nan_as_null(text))
    except msgspec.DecodeError as error:
        if _CONFLICT_MARKER.search(text):
            raise BadInput("it holds git conflict markers") from None
        raise BadInput(f"the JSON is broken or cut off ({error})") from None
    except RecursionError:
        raise BadInput(_TOO_DEEP) from None


class _YamlLoader(yaml.CSafeLoader):
    """Leaves dates as text, as JSON has them, `NO` or `on` as words, and `010` or `1:30` as they were typed."""


for _tag in ("timestamp", "binary"):
    _YamlLoader.add_constructor(f"tag:yaml.org,2002:{_tag}", lambda _, node: node.value)
_YamlLoader.add_constructor(
    "tag:yaml.org,2002:bool",
    lambda _, node: {"true": True, "false": False}.get(node.value.lower(), node.value),
)


def _yaml_number(loader: _YamlLoader, node: yaml.ScalarNode) -> Any:
    if node.value.lower().endswith((".nan", ".inf")):
        return None
    if not re.fullmatch(r"[-+]?(0|[1-9][\d_]*)?(\.\d*([eE][-+]\d+)?)?", node.value):
        return node.value
    digits = node.value.replace("_", "")
    return _number(digits) if "." in digits else int(digits)


for _tag in ("int", "float"):
    _YamlLoader.add_constructor(f"tag:yaml.org,2002:{_tag}", _yaml_number)


def _check_yaml_size(text: str) -> None:
    """The C loader recurses without a limit, and a few aliases can stand for billions of values."""
    open_nodes: list[tuple[str | None, int]] = []
    anchored: dict[str | None, int] = {}
    values = 0
    for event in yaml.parse(text, _YamlLoader):
        values += anchored.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if isinstance(event, yaml.CollectionStartEvent):
            open_nodes.append((event.anchor, values))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, values_before = open_nodes.pop()
            anchored[anchor] = values - values_before
        if len(open_nodes) > MAX_NESTING:
            raise BadInput(_TOO_DEEP)
        check_values(values)


def read_yaml(document: Document) -> Any:
    return parse_yaml(read_text(document))


def parse_yaml(text: str) -> Any:
    try:
        _check_yaml_size(text)
        return yaml.load(text, _YamlLoader)
    except yaml.YAMLError as error:
        raise BadInput(f"the YAML is broken or cut off ({_yaml_fault(text, error)})") from None


def _yaml_fault(text: str, error: yaml.YAMLError) -> str:
    if not (isinstance(error, yaml.MarkedYAMLError) and error.problem_mark):
        return " ".join(str(error).split())
    line = error.problem_mark.line
    # The parser may notice only some lines later, and neither character can be seen in an editor.
    for number, near in enumerate(text.splitlines()[: line + 1], 1):
        if unseen := re.search(r"^ *(\t)|^ *\xa0|:\xa0", near):
            return f"line {number} has {'a tab' if unseen[1] else 'a no-break space'} where a plain space must be"
    within = f", {error.context} from line {error.context_mark.line + 1}" if error.context_mark else ""
    return f"line {line + 1}: {error.problem}{within}"


def read_json_or_yaml(document: Document) -> Any:
    return read_json(document) if document.head.startswith(("[", "{")) else read_yaml(document)


def read_xml(document: Document, keep_spaces: bool = False) -> "etree._Element":
    """No DTD is loaded and no entity resolved. A DOCTYPE alone is fine: bill texts have one."""
    body = read_text(document).lstrip().encode()
    if len(body) > MAX_VALUES:
        check_values(body.count(b"<") - body.count(b"</") + body.count(b"="))
    parser = etree.XMLParser(
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        remove_blank_text=not keep_spaces,
        encoding="utf-8",
    )
    try:
        root = etree.fromstring(body, parser)
    except etree.XMLSyntaxError as error:
        raise BadInput(f"the XML is broken or cut off ({error.msg})") from None
    if (dtd := root.getroottree().docinfo.internalDTD) is not None and dtd.entities():
        raise BadInput("the XML declares entities, which Hopper never resolves")
    return root


def xml_to_json(element: "etree._Element") -> dict[str, Any]:
    """Children by tag. `item` and repeated tags become lists; empty elements are left out."""
    fields: dict[Any, Any] = {}
    for child in element:
        text = child.text
        if not (value := xml_to_json(child) if len(child) else text and text.strip()):
            continue
        tag = child.tag
        if tag not in fields:
            fields[tag] = [value] if tag == "item" else value
        elif type(fields[tag]) is list:
            fields[tag].append(value)
        else:
            fields[tag] = [fields[tag], value]
    return fields


def repeated(value: Any) -> list[Any]:
    """A tag of `xml_to_json` that may stand any number of times."""
    return value if isinstance(value, list) else [value] if value else []


def spaced(text: str | None) -> str:
    """On one line, with single spaces. A vendor's text may be null, padded or wrapped."""
    return " ".join((text or "").split())


def html_to_text(markup: str) -> str:
    """Paragraphs of plain text. Vendors leave tags unclosed, so this does not build a tree."""
    blocks = (html.unescape(_TAG.sub("", block)) for block in _BLOCK_TAG.split(markup))
    return "\n\n".join(filter(None, map(spaced, blocks)))


def iso_date(text: str | None) -> date | None:
    try:
        return date.fromisoformat(text[:10]) if text else None
    except ValueError:
        if is_blank(text):
            return None
        raise BadInput(f"{text!r} is not a date") from None


def iso_stamp(text: str | None) -> datetime | None:
    """A stamp without an offset is read as UTC."""
    if not text or is_blank(text):
        return None
    try:
        stamp = datetime.fromisoformat(text)
    except ValueError:
        raise BadInput(f"{text!r} is not a time") from None
    return stamp if stamp.tzinfo else stamp.replace(tzinfo=UTC)
