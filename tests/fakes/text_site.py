"""A legislature's site that serves constructed texts."""

from tests.fakes.server import Answer, FakeServer


class Site(FakeServer):
    def __init__(self):
        super().__init__()
        self.files = {}

    def answer(self, asked):
        return self.files.get(asked.path, Answer("<html>No such page</html>", 404))

    def take_paths(self):
        paths = sorted(asked.path for asked in self.requests)
        self.requests.clear()
        return paths
