"""The latest changes, as an Atom feed."""

import re
from typing import Annotated

from fastapi import Query, Request, Response
from lxml import etree
from lxml.builder import ElementMaker

from hopper.core import clock
from hopper.queries import changes
from hopper.web.api import parameters
from hopper.web.api.etags import tagged_router
from hopper.web.database import Db
from hopper.web.site.paths import bill_path

router = tagged_router()
_NAMESPACE = "http://www.w3.org/2005/Atom"
_ATOM = ElementMaker(namespace=_NAMESPACE, nsmap={None: _NAMESPACE})
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class _Atom(Response):
    media_type = "application/atom+xml"


def _clean(text: str) -> str:
    return _NOT_XML.sub(" ", text)


@router.get("/changes.atom", response_class=_Atom)
def feed(db: Db, request: Request, asked: Annotated[parameters.Feed, Query()]) -> _Atom:
    """The latest 100 changes to a state, a bill or a search, for a feed reader."""
    latest = changes.latest_changes(db, asked.bill_filter(), asked.bill)
    about = [asked.state and asked.state.upper(), asked.topic, asked.q]
    if asked.bill:
        about.append(changes.label(changes.followed_bill(db, asked.bill)))
    site, address = str(request.base_url).rstrip("/"), _clean(str(request.url))
    document = _ATOM.feed(
        _ATOM.id(address),
        _ATOM.title(_clean(f"Hopper: {', '.join(filter(None, about)) or 'all bills'}")),
        _ATOM.updated((latest[0].occurred_at if latest else clock.EPOCH).isoformat()),
        _ATOM.author(_ATOM.name("Hopper")),
        _ATOM.link(rel="self", href=address),
        *(
            _ATOM.entry(
                _ATOM.id(f"urn:hopper:bill:{change.bill.id}:change:{change.id}"),
                _ATOM.title(_clean(f"{changes.label(change.bill)}: {changes.describe(change)}")),
                _ATOM.updated(change.occurred_at.isoformat()),
                _ATOM.link(href=site + bill_path(change.bill.id)),
                _ATOM.summary(_clean(change.title or "")),
            )
            for change in latest
        ),
    )
    return _Atom(etree.tostring(document, xml_declaration=True, encoding="utf-8"))
