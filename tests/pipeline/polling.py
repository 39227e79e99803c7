"""What the tests of polling share."""

from hopper.pipeline.polling import plan
from hopper.pipeline.polling.tiers import update_tiers
from tests import builders
from tests.fakes.feeds import Timeline


class Scheduler(Timeline):
    def ask(self, function, *arguments):
        return self.call(lambda settings: function(self.hopper.db, settings, *arguments))

    def due(self, tick="active"):
        return {poll.source: poll.states for poll in self.ask(plan.due_polls, tick)}

    def polled(self, source, *states):
        self.call(lambda _: plan.record_poll(self.hopper.db, source, states))

    def poll(self, tick="active"):
        due = self.due(tick)
        for source, states in due.items():
            self.polled(source, *states)
        return due

    def status(self):
        return {row.pop("jurisdiction"): row for row in self.ask(plan.overview)}

    def load_actions(self, folder, day, bills=20, first=1, congress=119):
        actions = [(day, "Introduced in House", "1000")]
        files = builders.bills(range(first, first + bills), actions=actions, congress=congress)
        self.hopper.load(builders.write(folder / day, {"roster.json": builders.roster([1]), **files}))
        self.ask(update_tiers)

    def spend(self, requests):
        self.hopper.db.execute("DELETE FROM quota_usage")
        query = "INSERT INTO quota_usage VALUES ('openstates.api', 'day', date_trunc('day', %s), %s)"
        self.hopper.db.execute(query, [self.now, requests])
