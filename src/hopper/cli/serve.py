"""The commands that publish: serve and build."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from hopper.cli import options
from hopper.cli.output import finish, progress_bar
from hopper.core.settings import DEFAULT_SITE_URL, Settings, load_settings
from hopper.db.connection import connect

app = Typer()

PORT = 8000
Port = Annotated[int, Option(min=0, max=65535, help="The port of the site and console; 0 picks a free one.")]


def serve_until_stopped(settings: Settings, host: str, port: int, console: bool) -> None:
    from hopper.web import server
    from hopper.web.console.guard import check_binding

    if console:
        check_binding(settings, host)
    with server.listen(host, port) as listener:
        with connect(settings):
            url = server.address(listener)
        web = server.server(settings, console)
        print(f"Site     {url}/")
        print(f"API      {url}/api/docs")
        if console:
            print(f"Console  {url}/console/")
        print("Stop it with Ctrl-C.", flush=True)
        with suppress(KeyboardInterrupt):
            web.run([listener])


@app.command()
def serve(
    port: Port = PORT,
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    public_only: Annotated[bool, Option("--public-only", help="Serve the site and the API, but no console.")] = False,
) -> None:
    """Serve the site, the API and the console."""
    serve_until_stopped(load_settings(), host, port, console=not public_only)


@app.command()
def build(
    out: Annotated[Path | None, Option(help="The folder to write to. Without it, HOPPER_HOME/site.")] = None,
    base_url: Annotated[str | None, Option(help="Where it will be published, as https://example.org/bills.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Write the static site. A rebuild writes only what has changed."""
    from hopper.web.site.build import build_site, default_folder

    settings = load_settings()
    with progress_bar():
        outcome = build_site(settings, out, base_url)
    if not (base_url or settings.hopper_site_url):
        outcome.warn(f"The sitemap names {DEFAULT_SITE_URL}. To publish it, give --base-url or set HOPPER_SITE_URL.")
    if not (as_json or outcome.errors):
        print(f"The site is in {out or default_folder(settings)}.")
    finish([outcome], as_json)
