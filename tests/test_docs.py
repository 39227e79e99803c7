import re

import pytest
import typer.main
import yaml

from hopper import cli
from hopper.core.settings import known_names
from hopper.db.tables import METADATA
from hopper.sources.catalog import BUILT_IN
from scripts import reference_pages
from scripts.reference_pages import DOCS, page_with, typed_columns
from tests.conftest import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *DOCS.glob("**/*.md")]
STALE = "run scripts/reference"


def test_the_table_reference_matches_the_schema(hopper):
    assert (DOCS / "tables.md").read_text() == page_with("tables", reference_pages.tables(hopper.db)), STALE


@pytest.mark.parametrize(
    "name", ["commands", "settings", "routes", pytest.param("deployments", marks=pytest.mark.slow)]
)
def test_a_reference_page_matches_the_code(name):
    assert (DOCS / f"{name}.md").read_text() == page_with(name, reference_pages.FROM_CODE[name]()), STALE


def test_every_setting_has_a_meaning():
    groups = yaml.safe_load(reference_pages.SETTING_MEANINGS.read_text()).values()
    sources = [*map(str.upper, BUILT_IN), "LEGACY", "EXTRACTED"]
    explained = {name.format(SOURCE=source) for group in groups for name in group for source in sources}
    # Hopper sets that one itself, for its workers.
    assert explained == known_names() - {"HOPPER_OWN_PREFECT_URL"}, "correct scripts/setting_meanings.yaml"


def test_the_declared_tables_are_the_migrated_ones(hopper):
    query = (
        "SELECT attname::text, replace(atttypid::regtype::text, 'timestamp with time zone', 'timestamptz') "
        "FROM pg_attribute WHERE attrelid = %s::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum"
    )
    for name, table in METADATA.tables.items():
        assert typed_columns(table) == hopper.rows(query, name), f"correct {name} in hopper/db/tables"


def links(page):
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text())
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    for page in PAGES:
        for target, anchor in links(page):
            assert target.exists(), f"{page.name} links to {target}"
            assert not anchor or anchor in anchors(target), f"{page.name} links to {target.name}#{anchor}"


def test_the_index_lists_every_page():
    assert set(DOCS.glob("**/*.md")) - {target for target, _ in links(DOCS / "README.md")} == {DOCS / "README.md"}


def test_the_manual_names_only_commands_and_options_that_exist():
    root, checked = typer.main.get_command(cli.app), 0
    for page in PAGES:
        for line in re.findall(r"(?:^|[`(]|&& )hopper ([^`#&|)>\n]+)", page.read_text(), re.MULTILINE):
            command, words = root, line.split()
            while words and hasattr(command, "commands") and words[0].islower() and not words[0].startswith("-"):
                assert words[0] in command.commands, f"{page.name}: hopper {line}"
                command = command.commands[words.pop(0)]
            options = {"--help"}.union(*(each.opts + each.secondary_opts for each in command.params))
            assert {word for word in words if word.startswith("--")} <= options, f"{page.name}: hopper {line}"
            checked += 1
    assert checked > 200
