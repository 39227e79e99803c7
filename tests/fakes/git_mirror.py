"""A stand-in for the states' public git repositories: real ones, served over HTTP on loopback as GitHub does."""

import os
import subprocess
import tarfile

from tests.fakes.openstates import scraper_files
from tests.fakes.server import Answer, FakeServer

_ADVERTISEMENT = b"001e# service=git-upload-pack\n0000"


def scrape(bills, *when):
    return {f"_data/{name}": body for name, body in scraper_files(bills, *when).items()}


def packed(archive):
    with tarfile.open(archive) as opened:
        return {
            member.name.removeprefix("./"): opened.extractfile(member).read() for member in opened if member.isfile()
        }


class FakeMirror(FakeServer):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.location = f"{self.url}/{{state}}-legislation"

    def serve(self, hopper):
        hopper.env["OPENSTATES_MIRROR"] = self.location
        return hopper

    def repository(self, state):
        return self.folder / f"{state}-legislation"

    def commit(self, state, files):
        """The new commit holds these files and no others."""
        repository, parent = self.repository(state), b"from refs/heads/main^0\n"
        if not repository.exists():
            subprocess.run(["git", "init", "--quiet", "--bare", "--template=", "-b", "main", repository], check=True)
            parent = b""
        heading = b"commit refs/heads/main\ncommitter Sample <sample@example.org> now\ndata 0\n%bdeleteall\n" % parent
        entries = (b"M 644 inline %b\ndata %d\n%b\n" % (name.encode(), len(body), body) for name, body in files.items())
        command = [
            "git",
            "-C",
            repository,
            "-c",
            "fastimport.unpackLimit=0",
            "fast-import",
            "--quiet",
            "--date-format=now",
        ]
        subprocess.run(command, input=heading + b"".join(entries), check=True)

    @property
    def downloads(self):
        """The states whose files were sent, in order."""
        return [asked.path[1:3] for asked in self.requests if b"want " in asked.body]

    def answer(self, asked):
        if not (repository := self.folder / asked.path.split("/")[1]).exists():
            return Answer("", 401, {"WWW-Authenticate": 'Basic realm="GitHub"'})
        is_listing = asked.method == "GET"
        done = subprocess.run(
            ["git", "upload-pack", "--stateless-rpc", *["--advertise-refs"] * is_listing, repository],
            input=asked.body,
            capture_output=True,
            env=os.environ | {"GIT_PROTOCOL": asked.headers.get("Git-Protocol", "")},
        )
        kind = f"application/x-git-upload-pack-{'advertisement' if is_listing else 'result'}"
        return Answer(_ADVERTISEMENT * is_listing + done.stdout, 200, {"Content-Type": kind})
