"""The manual's reference, written from the code so that it cannot drift. What is outside a page's marks is kept."""

import inspect
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum
from importlib import import_module
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import typer.main
import yaml
from sqlalchemy import Table

from hopper import cli
from hopper.core.settings import Settings
from hopper.db.cluster import Cluster
from hopper.db.connection import Connection, open_url
from hopper.db.migrations import migrate
from hopper.db.tables import METADATA, facts_of
from hopper.db.tables.declaring import DIALECT
from hopper.ops.deployments import GENERAL, Deployment, of_source
from hopper.sources.catalog import BUILT_IN
from hopper.web.app import create_app

DOCS = Path(__file__).parents[1] / "docs"
SETTING_MEANINGS = Path(__file__).with_name("setting_meanings.yaml")
START, END = "<!-- scripts/reference writes what follows. -->", "<!-- The generated part ends here. -->"
#: A parameter with one meaning in so many places is explained once.
_FEWEST_SHARING = 3
_TABLE_COMMENTS = """
    SELECT relname, obj_description(oid) FROM pg_class
    WHERE relnamespace = current_schema()::regnamespace AND relkind IN ('r', 'p', 'm', 'v') AND NOT relispartition
    ORDER BY relname
"""
_SHORT_TYPES = {"timestamp with time zone": "timestamptz"}


class _Entry(NamedTuple):
    """A command or a route."""

    heading: str
    description: str
    parameters: dict[str, str]


def _one_line(text: str | None) -> str:
    return " ".join((text or "").split())


def _code_list(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines)


def _with_default(meaning: str | None, default: Any) -> str:
    default = default.value if isinstance(default, Enum) else default
    is_worth_saying = default and not isinstance(default, bool)
    return _one_line(meaning) + (f" The default is `{default}`." if is_worth_saying else "")


def _entries(entries: list[_Entry], title: str, noun: str) -> Iterator[str]:
    shared: dict[str, str] = {}
    for (name, meaning), uses in Counter(pair for entry in entries for pair in entry.parameters.items()).most_common():
        if uses >= _FEWEST_SHARING and not name.isupper():
            shared.setdefault(name, meaning)
    yield f"## Shared {noun}s"
    yield _table([noun.capitalize(), "Meaning"], ([f"`{name}`", shared[name]] for name in sorted(shared)))
    yield f"## {title}"
    for heading, description, parameters in entries:
        yield from (f"### `{heading}`", description)
        common = [name for name, meaning in parameters.items() if shared.get(name) == meaning]
        if own := [f"- `{name}`: {meaning}" for name, meaning in parameters.items() if meaning and name not in common]:
            yield "\n".join(own)
        if common:
            yield f"It takes the shared {noun}{'s' * (len(common) > 1)} {_code_list(common)}."


def _commands_under(command: Any, path: str) -> Iterator[_Entry]:
    children = getattr(command, "commands", {})
    if command.callback and (not children or command.invoke_without_command):
        usage, parameters = [path], {}
        for parameter in command.params:
            name = " / ".join([*parameter.opts, *parameter.secondary_opts])
            if parameter.param_type_name == "argument":
                name = (parameter.metavar or name).strip("[]_.").upper()
                repeated = name + "..." * (parameter.nargs == -1)
                usage.append(repeated if parameter.required else f"[{repeated}]")
            meaning = _with_default(parameter.help, parameter.default)
            if parameter.param_type_name == "option" and parameter.required:
                meaning += " It is required."
            parameters[name] = meaning
        yield _Entry(" ".join(usage), _one_line(command.help), parameters)
    for name in sorted(children):
        yield from _commands_under(children[name], f"{path} {name}")


def commands() -> Iterator[str]:
    return _entries(list(_commands_under(typer.main.get_command(cli.app), "hopper")), "Every command", "option")


def _settings_row(name: str, meaning: str) -> list[str]:
    field = Settings.model_fields.get(name.lower())
    default = field.default if field else None
    is_shown = isinstance(default, str | int | float) and default != ""
    return [f"`{name}`", f"`{str(default).lower() if isinstance(default, bool) else default}`" * is_shown, meaning]


def settings() -> Iterator[str]:
    for heading, meanings in yaml.safe_load(SETTING_MEANINGS.read_text()).items():
        yield f"### {heading}"
        yield _table(["Setting", "Default", "Meaning"], (_settings_row(*item) for item in meanings.items()))


def _deployment_line(flow: str, deployment: Deployment) -> str:
    given = _code_list(f"{name}={str(value).lower()}" for name, value in deployment.get("parameters", {}).items())
    times = ", ".join(f"`{at['cron']}` ({at['slug']}, {at['timezone']})" for at in deployment.get("schedules", ()))
    return f"- `{flow}/{deployment['name']}`" + f" sets {given}" * bool(given) + f" runs at {times}" * bool(times)


def deployments() -> Iterator[str]:
    # Prefect takes seconds to import, and no other page needs it.
    from hopper.flows.sources import flow_of

    flows = {f"hopper.flows.sources:source_{name}": flow_of(source) for name, source in BUILT_IN.items()}
    by_flow: dict[str, list[Deployment]] = {entrypoint: [] for entrypoint in flows}
    for deployment in (*(each for source in BUILT_IN.values() for each in of_source(source)), *GENERAL):
        by_flow.setdefault(deployment["entrypoint"], []).append(deployment)
    for entrypoint, group in by_flow.items():
        module, _, function = entrypoint.partition(":")
        flow = flows.get(entrypoint) or getattr(import_module(module), function)
        parameters = _code_list(inspect.signature(flow.fn).parameters)
        yield f"## `{flow.name}`"
        pool = group[0]["work_pool"]["name"]
        yield f"{_one_line(flow.description)} It runs on the pool `{pool}`, and takes {parameters or 'no parameters'}."
        yield "\n".join(_deployment_line(flow.name, deployment) for deployment in group)


def routes() -> Iterator[str]:
    entries = []
    for path, methods in create_app(Settings.model_construct(), console=False).openapi()["paths"].items():
        for operation in methods.values():
            parameters = {
                parameter["name"]: _with_default(parameter.get("description"), parameter["schema"].get("default"))
                for parameter in operation.get("parameters", ())
            }
            entries.append(_Entry(path, _one_line(operation["description"]), parameters))
    return _entries(entries, "Every route", "parameter")


def typed_columns(table: Table) -> list[tuple[str, str]]:
    types = ((column.name, column.type.compile(DIALECT).lower()) for column in table.columns)
    return [(name, _SHORT_TYPES.get(kind, kind)) for name, kind in types]


def tables(db: Connection) -> Iterator[str]:
    purposes: dict[str, str] = dict(db.execute(_TABLE_COMMENTS))
    if bare := [name for name, purpose in purposes.items() if not purpose]:
        raise ValueError(f"The table {bare[0]} has no COMMENT. Give it one in its migration.")
    for heading, section in groupby(METADATA.tables.values(), lambda table: facts_of(table).section):
        yield f"## {heading} (public)"
        for table in section:
            yield from (f"### `{table.name}`", purposes.pop(table.name))
            yield ", ".join(f"`{name}` {kind}" for name, kind in typed_columns(table))
    yield "## Internal"
    yield _table(["Table", "Holds"], ([f"`{name}`", purpose] for name, purpose in purposes.items()))


#: The pages that need no database, by name.
FROM_CODE: dict[str, Callable[[], Iterator[str]]] = {
    write.__name__: write for write in (commands, settings, deployments, routes)
}


def page_with(name: str, paragraphs: Iterable[str]) -> str:
    before, rest = (DOCS / f"{name}.md").read_text().split(START)
    return before + "\n\n".join([START, *paragraphs, END]) + rest.split(END)[1]


def _rewrite(name: str, paragraphs: Iterable[str]) -> None:
    (DOCS / f"{name}.md").write_text(page_with(name, paragraphs))


def main() -> None:
    for name, write in FROM_CODE.items():
        _rewrite(name, write())
    with tempfile.TemporaryDirectory() as home:
        cluster = Cluster(Path(home))
        try:
            with open_url(cluster.start()) as db:
                migrate(db)
                _rewrite("tables", tables(db))
        finally:
            cluster.stop()


if __name__ == "__main__":
    main()
