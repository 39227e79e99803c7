"""Where each page is, under the site's root. The server and the static site use the same paths."""

import re

from hopper.core.jurisdictions import FEDERAL

PHOTOS = "images/profiles"
METHODS = "/methods/"
COVERAGE = "/coverage/"


def hub_path(code: str) -> str:
    return "/congress/" if code == FEDERAL else f"/states/{code}/"


def session_slug(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-") or "session"


def session_path(code: str, session: str, page: int = 1) -> str:
    return f"{hub_path(code)}sessions/{session_slug(session)}/{page}/"


def bill_path(bill_id: int) -> str:
    return f"/bills/{bill_id}/"


def text_path(bill_id: int, position: int) -> str:
    return f"/bills/{bill_id}/texts/{position}/"


def families_path(page: int = 1) -> str:
    return "/reuse/" if page == 1 else f"/reuse/{page}/"


def family_path(family_id: int) -> str:
    return f"/reuse/families/{family_id}/"


def pair_path(bill_id: int, other_id: int) -> str:
    return f"/reuse/pairs/{min(bill_id, other_id)}/{max(bill_id, other_id)}/"


def person_path(slug: str) -> str:
    return f"/legislators/{slug}/"
