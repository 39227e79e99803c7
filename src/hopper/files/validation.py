"""Finds the place in a YAML file that a validation error is about."""

import difflib
import re
from collections.abc import Collection, Iterator
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import msgspec
import yaml

from hopper.core.errors import BadInput
from hopper.files.decoding import parse_yaml

Place = tuple[str | int, ...]


class Misfit(ValueError):
    """Raised by a struct's own check, to blame a place inside it."""

    def __init__(self, reason: str, *place: str | int) -> None:
        super().__init__(reason)
        self.place = place


def blame(value: Any, kind: Any) -> tuple[Place, str] | None:
    """The innermost wrong place and the reason, since msgspec's own message leaves out a mapping's keys."""
    try:
        msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError as error:
        for key, inner_kind in _children(value, kind):
            if isinstance(inner_kind, str):
                return (key,), inner_kind
            if found := blame(value[key], inner_kind):
                return (key, *found[0]), found[1]
        cause = error.__cause__
        return cause.place if isinstance(cause, Misfit) else (), _reason(error, kind)
    return None


def _bare(kind: Any) -> Any:
    if get_origin(kind) in (Union, UnionType, Annotated):
        return _bare(next(option for option in get_args(kind) if option is not NoneType))
    return kind


def _children(value: Any, kind: Any) -> Iterator[tuple[Any, Any]]:
    """Each key with its type, or with the reason why it has none."""
    kind = _bare(kind)
    if isinstance(value, dict) and get_origin(kind) is dict:
        yield from ((key, get_args(kind)[1]) for key in value)
    elif isinstance(value, list) and get_origin(kind) in (list, tuple):
        yield from ((index, get_args(kind)[0]) for index in range(len(value)))
    elif isinstance(value, dict) and isinstance(kind, type) and issubclass(kind, msgspec.Struct):
        known = {field.encode_name: field.type for field in msgspec.structs.fields(kind)}
        for key in value:
            yield key, known[key] if key in known else unknown_field(key, known)


def unknown_field(name: str, known: Collection[str]) -> str:
    near = difflib.get_close_matches(name, known, 1)
    return f"unknown field `{name}`; " + (f"did you mean {near[0]}" if near else f"choose from {', '.join(known)}")


def _reason(error: msgspec.ValidationError, kind: Any) -> str:
    reason = re.sub(r" - at `.*", "", str(error)).replace("Object missing required field", "it lacks the field")
    if reason.startswith("Invalid enum value"):
        return f"{reason.removeprefix('Invalid enum value ')} is not one of {', '.join(get_args(_bare(kind)))}"
    reason = reason.replace("`object", "`mapping").replace("`array", "`list").replace("`str", "`text")
    return re.sub(r"^Expected", "expected", reason)


def line_of(text: str, place: Place) -> int:
    """The line of the place, or of the nearest thing around it that the file has."""
    node, line = yaml.compose(text, yaml.CSafeLoader), 0
    for key in place:
        if isinstance(node, yaml.MappingNode) and (pairs := [pair for pair in node.value if pair[0].value == key]):
            line, node = pairs[-1][0].start_mark.line, pairs[-1][1]
        elif isinstance(node, yaml.SequenceNode) and isinstance(key, int) and key < len(node.value):
            node = node.value[key]
            line = node.start_mark.line
        else:
            break
    return line + 1


def parse_own_yaml(text: str) -> Any:
    """A file that an operator wrote. Of a key that is given twice, YAML would silently keep only the last."""
    value = parse_yaml(text)
    waiting, seen = [yaml.compose(text, yaml.CSafeLoader)], set()
    while waiting:
        if id(node := waiting.pop()) in seen:
            continue
        seen.add(id(node))
        if isinstance(node, yaml.SequenceNode):
            waiting += node.value
        elif isinstance(node, yaml.MappingNode):
            names = [key.value for key, _ in node.value]
            for index, (key, inner) in enumerate(node.value):
                if key.value in names[:index] and key.value != "<<":
                    raise BadInput(f"line {key.start_mark.line + 1} gives `{key.value}` a second time")
                waiting.append(inner)
    return value
