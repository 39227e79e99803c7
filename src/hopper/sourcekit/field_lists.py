"""Each source's `fields.yaml`, which names every field of its records as used, or as ignored for a reason."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

import yaml

from hopper.core.registry_files import OWN

_TOP, _ANY = "TOP", "ANY"
_NESTED = (dict, list)


@dataclass
class Fields:
    """Those of one object, or of each row of one list. A field that is named without any of its own stands whole."""

    inner: dict[str, "Fields"] = field(default_factory=dict)

    def at(self, path: list[str]) -> "Fields":
        return self.inner.setdefault(path[0], Fields()).at(path[1:]) if path else self

    @cached_property
    def _branches(self) -> list[tuple[str, "Fields"]]:
        return [(name, fields) for name, fields in self.inner.items() if fields.inner and name != _ANY]

    def unlisted(self, value: Any, prefix: str = "") -> Iterator[str]:
        """The paths in the value that are not named here. An empty field loses nothing, and does not count."""
        names, others = self.inner.keys(), self.inner.get(_ANY)
        for row in value if type(value) is list else (value,):
            if type(row) is not dict:
                continue
            for name in () if row.keys() <= names else row.keys() - names:
                if others and others.inner:
                    yield from others.unlisted(row[name], f"{prefix}{name}.")
                elif not others and row[name] not in (None, "", [], {}):
                    yield prefix + name
            for name, fields in self._branches:
                if (child := row.get(name)) and type(child) in _NESTED:
                    yield from fields.unlisted(child, f"{prefix}{name}.")


@cache
def listed_fields(source: str) -> dict[str, Fields]:
    """By shape. One that no real file has been seen of has none."""
    path = OWN[source].with_name("fields.yaml") if source in OWN else None
    shapes = yaml.load(path.read_bytes(), yaml.CSafeLoader) if path and path.is_file() else {}
    found = {shape: Fields() for shape in shapes}
    for shape, lists in shapes.items():
        for by_parent in (lists["used"], *lists.get("ignored", {}).values()):
            for parent, names in by_parent.items():
                for name in names.split():
                    found[shape].at([name] if parent == _TOP else [*parent.split("."), name])
    return found
