"""The commands that let other programs read the database: url and mcp."""

from importlib.util import find_spec
from typing import Annotated

from typer import Option, Typer

from hopper.core.errors import HopperError, UsageError
from hopper.core.settings import load_settings
from hopper.db.connection import connect, database_url

app = Typer()


@app.command()
def url(
    read_only: Annotated[bool, Option("--read-only", help="A login that reads only what `export` offers.")] = False,
    renew: Annotated[bool, Option("--renew", help="Give that login a new password, which ends the old.")] = False,
) -> None:
    """Print the database's URL, password included, for psql or your own program."""
    if renew and not read_only:
        raise UsageError("--renew is for the read-only login. Add --read-only.")
    with connect(settings := load_settings()) as db:
        if read_only:
            from hopper.db.reader import reader_url

            print(reader_url(db, renew))
        else:
            print(database_url(settings))


@app.command()
def mcp() -> None:
    """Serve search, bills, legislators, votes and hearings to an assistant, over standard input and output."""
    if not find_spec("mcp"):
        raise HopperError("This needs the MCP SDK. Run `pip install 'billhopper[mcp]'`.")
    import asyncio

    from hopper.web import assistant
    from hopper.web.app import create_app

    asyncio.run(assistant.serve(create_app(load_settings(), console=False)))
