"""Each source's `fields.yaml`, which names every field of its records as used, or as ignored for a reason."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

import yaml

from hopper.core.registry_files import OWN

_TOP, _ANY = "TOP", "ANY"


@dataclass
class Fields:
    """Those of one object, or of each row of one list. A field that is named without any of its own stands whole."""

    inner: dict[str, "Fields"] = field(default_factory=dict)

    def at(self, path: list[str]) -> "Fields":
        return self.inner.setdefault(path[0], Fields()).at(path[1:]) if path else self

    def unlisted(self, values: list[Any], prefix: str = "") -> set[str]:
        """The paths in these objects, or lists of them, that are not named here. An empty field loses nothing."""
        rows = [row for value in values for row in (value if type(value) is list else (value,)) if type(row) is dict]
        names, others, found = set().union(*rows), self.inner.get(_ANY), set()
        for name in names & self.inner.keys():
            if (fields := self.inner[name]).inner:
                found |= fields.unlisted([child for row in rows if (child := row.get(name))], f"{prefix}{name}.")
        for row in rows if not names <= self.inner.keys() and (not others or others.inner) else ():
            for name in row.keys() - self.inner.keys():
                if others:
                    found |= others.unlisted([row[name]], f"{prefix}{name}.")
                elif row[name] not in (None, "", [], {}):
                    found.add(prefix + name)
        return found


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
