"""Days of unattended polling, hour by hour: the real scheduler, steps and quotas, against constructed vendors.

Every jurisdiction is active, and changes more than either key can fetch.
"""

from collections import Counter
from datetime import timedelta

from hopper.core.jurisdictions import JURISDICTIONS, STATES
from hopper.pipeline import steps as pipeline
from hopper.pipeline.polling import plan
from hopper.records.sessions import known_sessions
from hopper.sourcekit.steps import Scope
from hopper.sources import legiscan
from tests.fakes import openstates
from tests.fakes.feeds import Timeline

SOURCES = ("openstates", "legiscan")
_BILLS_EACH = 8
_NIGHTLY_HOUR, _INTERIM_HOUR, _BUILD_HOUR, _SUNDAY = 7, 10, 9, 6


class Simulation(Timeline):
    def __init__(self, hopper, monkeypatch, legiscan_vendor, openstates_vendor, start):
        super().__init__(hopper, monkeypatch)
        self.now = start
        self.legiscan, self.openstates = legiscan_vendor.serve(hopper), openstates_vendor
        openstates_vendor.serve(hopper)
        self.openstates_by_day = Counter()
        self.statuses = Counter()
        for code in legiscan.SOURCE.jurisdictions:
            session = self.legiscan.add(code, start.year)
            for number in range(1, _BILLS_EACH + 1):
                session.add(f"HB{number}", texts=("Be it enacted that this is one short text.",))
            session.build(start - timedelta(days=7))
        for code in STATES:
            begun = [s for s in known_sessions(code).values() if s.start_year <= start.year and not s.special]
            self.openstates.bills.append(openstates.Bill("HB 1", code, begun[-1].name, updated_at=start))
        hopper.db.cursor().executemany("INSERT INTO tier_overrides VALUES (%s, 'active')", [[c] for c in JURISDICTIONS])

    def run(self, days, hours_between_ticks=1):
        for _ in range(days * 24):
            self._change()
            # The vendor would refuse at 250. It is the requests that are counted here.
            self.openstates.requests_left_today = 10_000
            self.call(lambda settings: self._tick(settings, self.now.hour % hours_between_ticks == 0))
            self.openstates_by_day[self.now.date()] += len(self.openstates.asked_for("/api/"))
            self.openstates.requests.clear()
            self.wait(hours=1)

    def _change(self):
        for bill in self.openstates.bills:
            bill.updated_at, bill.title = self.now, f"As of {self.now}"
        for session in self.legiscan.sessions:
            for bill in session.bills if self.now.hour == 0 else ():
                bill.history = (bill.history[0], (f"{self.now:%Y-%m-%d}", "Placed on the calendar", "H"))
            if (self.now.weekday(), self.now.hour) == (_SUNDAY, _BUILD_HOUR):
                session.build(self.now.replace(hour=4))

    def _tick(self, settings, polls):
        """What the deployments' schedules start in this hour."""
        for tier in ["active"] * polls + ["interim"] * (self.now.hour == _INTERIM_HOUR):
            for poll in plan.due_polls(self.hopper.db, settings, tier):
                if poll.source in SOURCES:
                    self._run_source(settings, poll.source, poll.states)
        if self.now.hour == _NIGHTLY_HOUR:
            for source in SOURCES:
                self._run_source(settings, source, (), everything=source == "legiscan")

    def _run_source(self, settings, source, states, everything=False):
        """The steps of the source's flow that ask its API."""
        steps = [step for step in pipeline.steps_to_run(settings, source, everything=everything) if step.needs == "api"]
        outcomes = {step.name: pipeline.ingest(settings, source, step, Scope(states=states)) for step in steps}
        self.statuses.update((source, name, outcome.status) for name, outcome in outcomes.items())
        if all(outcomes[step.name].status == "ok" for step in steps if step.stage == "bills" and not step.with_all):
            plan.record_poll(self.hopper.db, source, states)
