"""The declared parts of a bill that need no more than their own rows: their replies, and the SQL that reads them."""

from collections.abc import Collection, Iterable
from typing import Any

from pydantic import BaseModel, Field, create_model
from sqlalchemy import Column

from hopper.db.tables import facts_of
from hopper.kinds.declarations import Part


def _item_model(part: Part) -> type[BaseModel]:
    fields: dict[str, Any] = {}
    for column in list(part.table.columns)[1:]:
        if about := part.columns.get(column.name):
            kind = _python_type(column) | None if about.may_be_null else _python_type(column)
            fields[column.name] = kind, Field(description=about.meaning, examples=[about.example])
        elif column.name != "position":
            fields[column.name] = _python_type(column) | None, Field()
    return create_model(part.table.name.title().replace("_", "").removesuffix("s"), **fields)


def _python_type(column: Column[Any]) -> type:
    return column.type.python_type


def with_parts(written: type[BaseModel], parts: Iterable[Part]) -> Any:
    """The reply, with a list for each public part that it has no field for."""
    fields: dict[str, Any] = {
        part.name: (list[_item_model(part)], Field(description=part.meaning))  # type: ignore[misc]
        for part in _others(parts, written.model_fields)
    }
    return create_model(written.__name__.lstrip("_"), __base__=written, **fields)


def selecting(parts: Iterable[Part], written: Collection[str]) -> str:
    """Columns for a query of the bills `b`."""
    return "".join(
        f", (SELECT coalesce(json_agg(p ORDER BY {facts_of(part.table).order}), '[]') FROM {part.table.name} p "
        f"WHERE {part.children.columns[0]} = b.id) AS {part.name}"
        for part in _others(parts, written)
    )


def _others(parts: Iterable[Part], written: Collection[str]) -> list[Part]:
    return [part for part in parts if part.is_public and part.name not in written]
