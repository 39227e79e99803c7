"""Where each page is, under the site's root. The server and the static site use the same paths."""

from hopper.core.jurisdictions import FEDERAL
from hopper.records.addresses import session_slug

PHOTOS = "images/profiles"
HEARINGS = "/hearings/"
METHODS = "/methods/"
VOTES = "/votes/"
COVERAGE = "/coverage/"


def hub_path(code: str) -> str:
    return "/congress/" if code == FEDERAL else f"/states/{code}/"


def session_path(code: str, session: str, page: int = 1) -> str:
    return f"{hub_path(code)}sessions/{session_slug(session)}/{page}/"


def bill_path(bill_id: int) -> str:
    """For where only the id is at hand. A bill's own `path` is the one that lasts."""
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


def vote_path(roll_call_id: int) -> str:
    return f"{VOTES}{roll_call_id}/"


def votes_path(code: str) -> str:
    return f"{hub_path(code)}votes/"


def session_votes_path(code: str, session: str, page: int = 1) -> str:
    return f"{votes_path(code)}{session_slug(session)}/{page}/"


def attendance_path(code: str, session: str) -> str:
    return f"{hub_path(code)}attendance/{session_slug(session)}/"


def member_votes_path(slug: str) -> str:
    return f"{person_path(slug)}votes/"


def committees_path(code: str) -> str:
    return f"{hub_path(code)}committees/"


def committee_path(committee_id: str) -> str:
    return f"/committees/{committee_id}/"


def meeting_path(meeting_id: int) -> str:
    return f"{HEARINGS}{meeting_id}/"
