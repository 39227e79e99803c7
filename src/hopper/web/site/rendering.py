"""Renders templates, for the server and for the static site alike."""

from collections.abc import Container
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from jinja2 import FileSystemLoader, StrictUndefined

from hopper.core.code_version import digest_of
from hopper.core.jurisdictions import JURISDICTIONS
from hopper.core.settings import Settings
from hopper.queries.labels import STATUSES
from hopper.sourcekit.registry import load_registry
from hopper.web.site import formats, paths
from hopper.web.site.engine import CompiledTemplates, Environment

# No inline script or style, and nothing from another site.
CONTENT_POLICY = (
    "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'"
)
_PACKAGE = Path(__file__).parent.parent


class Renderer:
    """With a `base_url` it renders the static site, which has no forms that need a server, and just these `photos`."""

    def __init__(
        self, settings: Settings, console: bool = False, base_url: str | None = None, photos: Container[str] = ()
    ) -> None:
        self.credits = {name: entry.credit for name, entry in load_registry(settings).items()}
        self._photos = settings.hopper_home / paths.PHOTOS
        self.environment = Environment(
            loader=FileSystemLoader([_PACKAGE / "site" / "templates", _PACKAGE / "templates"]),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        if base_url:
            with suppress(OSError):
                self.environment.bytecode_cache = CompiledTemplates(
                    settings.hopper_home / "templates", digest_of("web")
                )
        self.environment.policies["truncate.leeway"] = 20
        self.environment.filters |= {function.__name__: function for function in formats.FILTERS}
        self.environment.globals |= {
            "root": urlsplit(base_url or "").path,
            "base_url": base_url,
            "live": base_url is None,
            "has_console": console,
            "content_policy": CONTENT_POLICY,
            "site_notice": settings.hopper_site_notice,
            "credits": self.credits,
            "has_photo": self.photo_file if base_url is None else photos.__contains__,
            "paths": paths,
            "statuses": STATUSES,
            "jurisdictions": list(JURISDICTIONS),
        }

    def photo_file(self, slug: str) -> Path | None:
        return file if (file := self._photos / f"{slug}.jpg").is_file() else None

    def render(self, template: str, path: str, /, **context: Any) -> str:
        return self.environment.get_template(template).render(context, path=path)
