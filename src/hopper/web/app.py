"""Puts the application together."""

from importlib.metadata import version

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from hopper.core.settings import Settings
from hopper.web import api, meeting_pages, pages, reuse_pages, vote_pages, watchlist_feeds
from hopper.web.api import docs
from hopper.web.database import pooling
from hopper.web.errors import handle_errors
from hopper.web.head_requests import with_head_requests
from hopper.web.headers import with_security_headers
from hopper.web.site.rendering import Renderer


def create_app(settings: Settings, console: bool) -> FastAPI:
    # FastAPI's own documentation pages load their scripts from another site.
    app = FastAPI(
        title="Hopper",
        version=version("billhopper"),
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        lifespan=pooling,
    )
    app.state.settings = settings
    app.state.renderer = Renderer(settings, console=console)
    handle_errors(app)
    app.include_router(api.router)
    if console:
        from hopper.web.console import router

        app.include_router(router)
    app.include_router(watchlist_feeds.router)
    app.include_router(pages.router)
    app.include_router(meeting_pages.router)
    app.include_router(reuse_pages.router)
    app.include_router(vote_pages.router)
    docs.add_meanings(app)
    app.mount("/static", StaticFiles(packages=[("hopper.web.site", "static")]))
    app.add_middleware(with_head_requests)
    app.add_middleware(with_security_headers)
    return app
