"""State assets: a tile and a data file for each legislature."""

from hopper.queries.replies import Legislature
from hopper.web.site.rendering import Renderer

MEDIA_TYPES = {"svg": "image/svg+xml", "json": "application/json"}


def state_asset(renderer: Renderer, held: Legislature, extension: str) -> str:
    return renderer.render("tile.svg", "", held=held) if extension == "svg" else held.model_dump_json(indent=1)
