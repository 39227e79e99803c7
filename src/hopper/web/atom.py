"""Writes an Atom feed."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from fastapi import Response
from lxml import etree
from lxml.builder import ElementMaker

from hopper.core import clock

_NAMESPACE = "http://www.w3.org/2005/Atom"
_ATOM = ElementMaker(namespace=_NAMESPACE, nsmap={None: _NAMESPACE})
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Atom(Response):
    media_type = "application/atom+xml"


class AtomEntry(NamedTuple):
    id: str
    title: str
    updated: datetime
    link: str
    summary: str


def _clean(text: str) -> str:
    return _NOT_XML.sub(" ", text)


def atom_feed(feed_id: str, title: str, entries: Sequence[AtomEntry], own_address: str | None = None) -> Atom:
    """The latest entry comes first."""
    document = _ATOM.feed(
        _ATOM.id(_clean(feed_id)),
        _ATOM.title(_clean(title)),
        _ATOM.updated((entries[0].updated if entries else clock.EPOCH).isoformat()),
        _ATOM.author(_ATOM.name("Hopper")),
        *([_ATOM.link(rel="self", href=_clean(own_address))] if own_address else []),
        *(
            _ATOM.entry(
                _ATOM.id(entry.id),
                _ATOM.title(_clean(entry.title)),
                _ATOM.updated(entry.updated.isoformat()),
                _ATOM.link(href=entry.link),
                _ATOM.summary(_clean(entry.summary)),
            )
            for entry in entries
        ),
    )
    return Atom(etree.tostring(document, xml_declaration=True, encoding="utf-8"))
