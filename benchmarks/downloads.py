"""What eight downloads of a year's /api/moved.csv do to /api/bills, and to the server's memory.

Usage: python benchmarks/downloads.py YEAR

It starts its own server on the database that your settings name, and only reads.
"""

import re
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from statistics import mean, median

import httpx
import psutil

DOWNLOADS = 8
#: How long a client waits before it gives up, and for how long after that the list is timed.
PATIENCE_SECONDS, WINDOW_SECONDS = 1, 5


class Server:
    def __init__(self, process: subprocess.Popen[str], year: int) -> None:
        assert process.stdout
        address = next(found[0] for line in process.stdout if (found := re.search(r"http://[\d.:]+", line)))
        self.client = httpx.Client(base_url=address, timeout=600, trust_env=False)
        self.path = f"/api/moved.csv?since={year}-01-01&until={year}-12-31"
        self.peak = 0
        threading.Thread(target=self._watch_memory, args=[psutil.Process(process.pid)], daemon=True).start()

    def _watch_memory(self, process: psutil.Process) -> None:
        while process.is_running():
            self.peak = max(self.peak, process.memory_info().rss)
            time.sleep(0.05)

    def time_list(self) -> list[float]:
        seconds: list[float] = []
        while sum(seconds) < WINDOW_SECONDS:
            started = time.perf_counter()
            self.client.get("/api/bills").raise_for_status()
            seconds.append(time.perf_counter() - started)
        return seconds

    def ask_without_reading(self, sockets: ExitStack) -> None:
        url = self.client.base_url
        for _ in range(DOWNLOADS):
            connection = sockets.enter_context(socket.create_connection((url.host, url.port)))
            connection.sendall(f"GET {self.path} HTTP/1.1\r\nHost: {url.host}\r\n\r\n".encode())
        time.sleep(PATIENCE_SECONDS)

    def download(self, _: int = 0) -> int:
        with self.client.stream("GET", self.path) as reply:
            return sum(map(len, reply.raise_for_status().iter_bytes()))


def measure(server: Server) -> None:
    server.time_list()
    idle = mean(server.time_list())

    def show(name: str, seconds: list[float]) -> None:
        print(
            f"{name:32} mean {mean(seconds) * 1000:7.1f} ms, {mean(seconds) / idle:5.1f}x idle; median "
            f"{median(seconds) * 1000:.1f} ms, slowest {max(seconds) * 1000:.0f} ms; peak {server.peak >> 20} MB",
            flush=True,
        )

    print(f"/api/bills takes {idle * 1000:.1f} ms when idle, and the server {server.peak >> 20} MB.")
    with ExitStack() as sockets:
        server.ask_without_reading(sockets)
    show("After eight clients have left", server.time_list())
    with ExitStack() as sockets:
        server.ask_without_reading(sockets)
        show("While eight stay but read nothing", server.time_list())
    with ThreadPoolExecutor(DOWNLOADS) as readers:
        sizes = readers.map(server.download, range(DOWNLOADS))
        show("While eight read to the end", server.time_list())
        [size] = set(sizes)
    started = time.perf_counter()
    server.download()
    print(
        f"One download is {size / 1e6:.1f} MB, in {time.perf_counter() - started:.1f} s. Peak {server.peak >> 20} MB."
    )


def main() -> None:
    command = [sys.executable, "-u", "-m", "hopper", "serve", "--port", "0", "--public-only"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            measure(Server(process, int(sys.argv[1])))
        finally:
            process.kill()


if __name__ == "__main__":
    main()
