import pytest

from tests.fakes.site import Site, bill_page, define, list_page
from tests.sources.defined.sites import TITLES


@pytest.fixture
def site():
    pages = {f"/2026/hb{number:03}": bill_page(number) for number in (1, 2, 5)}
    with Site(pages | {"/2026/list": list_page(1, 2, following="more"), "/2026/more": list_page(2, 5)}) as server:
        yield server


@pytest.fixture(scope="module")
def shared(new_module_hopper):
    return new_module_hopper()


@pytest.fixture
def source(shared, site):
    """Defines a source of this test's own in the shared database, and gives a way to ingest it."""
    name = f"site_{site.url.rpartition(':')[2]}"

    def ingest(*arguments, expect=0):
        return shared("ingest", name, "--json", *arguments, expect=expect)

    ingest.name = name
    ingest.define = lambda **bills: define(shared, site, name, **bills)
    ingest.titles = lambda: shared.column(TITLES, name)
    ingest.problems = lambda *arguments: " ".join(ingest(*arguments, expect=1).json[0]["problems"])
    yield ingest
    shared.registry.pop(name)
