"""A stand-in for Open States' API and data files."""

import re
from datetime import UTC, datetime, timedelta

from hopper.core.jurisdictions import STATES
from tests.fakes.openstates import START, Bill, _new_id, api_bill, csv_files, jurisdiction_id, zipped
from tests.fakes.server import Answer, FakeServer

KEY = "fake-openstates-key"
_INCLUDES = {
    "sponsorships", "abstracts", "other_titles", "other_identifiers", "actions", "sources", "documents", "versions",
    "votes", "related_bills",
}  # fmt: skip
_PYTHON_39_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{3}|\.\d{6})?(\+00:00)?")


def _refusal(status, detail):
    return Answer({"detail": detail}, status)


class FakeOpenStates(FakeServer):
    """API v3 under /api, and the data files under /data."""

    def __init__(self):
        super().__init__()
        self.bills = []
        #: By path under /data.
        self.files = {}
        self.requests_left_today = 250
        #: Called with each page of bills after it is cut, to change the data in mid-walk.
        self.after_page = lambda results: None
        #: Puts bills with one stamp in order; the real API has no tie-break.
        self.tie_break = lambda bill, asked: bill.identifier
        self._downloads = {}

    def serve(self, hopper):
        hopper.env["OPENSTATES_API_KEY"] = KEY
        hopper.point("openstates", "api", f"{self.url}/api")
        hopper.point("openstates", "data", f"{self.url}/data")
        return hopper

    def add(self, count, **fields):
        """That many more bills, each updated a minute after the one before."""
        for _ in range(count):
            self.bills.append(Bill(f"HB {len(self.bills) + 1}", **{"updated_at": self.later(), **fields}))

    def later(self, **by):
        return max((bill.updated_at for bill in self.bills), default=START) + timedelta(**by or {"minutes": 1})

    def export(self, state, session, at):
        """Publishes a CSV zip under a new random name, and withdraws the one before."""
        path = f"csv/latest/{state.upper()}_{session}_csv_{_new_id()}.zip"
        for old in self._downloads.get((state, session), ()):
            del self.files[old["url"].partition("/data/")[2]]
        self.files[path] = zipped(csv_files([b for b in self.bills if (b.state, b.session) == (state, session)], at))
        download = {"data_type": "csv", "url": f"{self.url}/data/{path}", "updated_at": at.isoformat()}
        self._downloads[state, session] = [download]

    def answer(self, asked):
        if asked.path.startswith("/data/"):
            body = self.files.get(asked.path.removeprefix("/data/"))
            return Answer(body) if body else Answer("<Error><Code>AccessDenied</Code></Error>", 403)
        if (key := asked.headers["X-API-KEY"] or asked.get("apikey")) != KEY:
            return _refusal(401 if key else 403, "Must provide a valid API key")
        self.requests_left_today -= 1
        if self.requests_left_today < 0:
            return _refusal(429, "exceeded limit of 250/day: 251")
        if asked.path == "/api/jurisdictions":
            return self._page(asked, self._jurisdictions(asked), 52, 52)
        return self._bills(asked) if asked.path == "/api/bills" else _refusal(404, "Not Found")

    def _jurisdictions(self, asked):
        for state in sorted({bill.state for bill in self.bills}):
            bills = [bill for bill in self.bills if bill.state == state]
            sessions = [
                # Hand-typed dates are often wrong.
                {"identifier": name, "start_date": "2025-01-01", "downloads": self._downloads.get((state, name), [])}
                for name in sorted({bill.session for bill in bills})
            ]
            yield {
                "id": jurisdiction_id(state),
                "name": STATES[state],
                "latest_bill_update": max(bill.updated_at for bill in bills).isoformat(),
                **({"legislative_sessions": sessions} if "legislative_sessions" in asked.all("include") else {}),
            }

    def _bills(self, asked):
        since = asked.get("updated_since")
        if not asked.get("jurisdiction") or len(asked.all("identifier")) > 20:
            return _refusal(400, "either 'jurisdiction' or 'q' required, and up to 20 identifiers")
        if since and not _PYTHON_39_TIME.fullmatch(since):
            return _refusal(400, "datetime must be in ISO-8601 format")
        if not _INCLUDES.issuperset(asked.all("include")):
            return _refusal(422, [{"msg": "value is not a valid enumeration member"}])
        found = [
            bill
            for bill in self.bills
            if bill.state == asked.get("jurisdiction").lower()
            and asked.get("session", bill.session) == bill.session
            and bill.identifier in (asked.all("identifier") or [bill.identifier])
            and (not since or bill.updated_at >= datetime.fromisoformat(since).replace(tzinfo=UTC))
        ]
        newest_first = asked.get("sort", "updated_desc") == "updated_desc"
        found.sort(key=lambda bill: (bill.updated_at, self.tie_break(bill, asked)), reverse=newest_first)
        page = self._page(asked, found, 10, 20)
        if not isinstance(page, Answer):
            page["results"] = [api_bill(bill, asked.all("include")) for bill in page["results"]]
            self.after_page(page["results"])
        return page

    def _page(self, asked, results, default, cap):
        results, page, per_page = list(results), int(asked.get("page", 1)), int(asked.get("per_page", default))
        if not 1 <= per_page <= cap:
            return _refusal(400, f"invalid per_page, must be in [1, {cap}]")
        max_page = max(1, -(-len(results) // per_page))
        if not 1 <= page <= max_page:
            return _refusal(404, f"invalid page, must be in [1, {max_page}]")
        return {
            "results": results[(page - 1) * per_page : page * per_page],
            "pagination": {"per_page": per_page, "page": page, "max_page": max_page, "total_items": len(results)},
        }
