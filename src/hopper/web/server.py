"""Runs the application on a port."""

import socket

import uvicorn

from hopper.core.errors import HopperError
from hopper.core.settings import Settings
from hopper.web.app import create_app


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (")[0]
        raise HopperError(f"Cannot listen on {host}:{port} ({cause}). Choose another --port or --host.") from None
    # asyncio sets this only on sockets that it made. Without it, each reply on a kept connection waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def server(settings: Settings, console: bool) -> uvicorn.Server:
    app = create_app(settings, console)
    return uvicorn.Server(uvicorn.Config(app, log_level="warning", server_header=False, timeout_graceful_shutdown=3))
