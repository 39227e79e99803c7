"""What the tests of the money sources share."""

from tests.builders import roster, write


def seat(hopper, folder, people):
    hopper("import", write(folder / "roster.json", roster(people)))
    hopper("promote", "members", "--skip-refresh")
