"""Profile photos, from a loopback site with constructed pictures."""

import hashlib
from io import BytesIO
from unittest.mock import patch

import pytest
from PIL import Image

from hopper.core.errors import BadInput
from hopper.core.settings import load_settings
from hopper.pipeline.photos import step
from hopper.pipeline.photos.portrait import portrait
from tests.builders import bioguide, person, roster, write
from tests.fakes.server import Answer, FakeServer


def picture(size=(900, 1100), colour="navy", kind="JPEG", mode="RGB", **options):
    Image.new(mode, size, colour).save(saved := BytesIO(), kind, **options)
    return saved.getvalue()


class Site(FakeServer):
    def __init__(self):
        super().__init__()
        self.files = {}

    def answer(self, asked):
        if not (body := self.files.get(asked.path)):
            return Answer("not here", 404)
        etag = f'"{hashlib.sha256(body).hexdigest()}"'
        return Answer(status=304) if asked.headers["If-None-Match"] == etag else Answer(body, headers={"ETag": etag})


def official(number):
    return f"/450x550/{bioguide(number)}.jpg"


@pytest.fixture
def site(hopper, tmp_path):
    """Members 1 to 3 sit, and member 4 has left."""
    former = roster([person(4, "2021-01-03", "2023-01-03")])
    hopper.load(write(tmp_path / "in", {"historical.json": former, "current.json": roster([1, 2, 3])}))
    with Site() as fake:
        hopper.point("photos", "congress", fake.url, concurrency=1)
        yield fake


def run(hopper, site, today="2026-08-05"):
    site.requests.clear()
    with patch.dict("os.environ", hopper.env | {"HOPPER_TODAY": today}):
        outcome = step.fetch_photos(load_settings())
    assert outcome.status == "ok", outcome.problems
    return {tally.reason or tally.fate: times for tally, times in outcome.tallies.items()}


def file_of(hopper, number):
    slug = hopper.one("SELECT people_slug FROM entities_legislators WHERE bioguide_id = %s", bioguide(number))
    return hopper.home / "images" / "profiles" / f"{slug}.jpg"


def link(hopper, number, url):
    hopper.db.execute("UPDATE people SET image = %s WHERE slug = %s", [url, file_of(hopper, number).stem])


def test_a_photo_is_fetched_once_and_again_only_when_it_changes(hopper, site):
    site.files = {official(1): picture(), official(2): picture(), official(4): picture(), "/3.png": picture(kind="PNG")}
    assert run(hopper, site) == {"inserted": 3, "no photo is published": 1}
    assert site.requests[-1].path == official(4)
    with Image.open(file_of(hopper, 1)) as saved:
        assert (saved.format, saved.size) == ("JPEG", (450, 550))
    assert run(hopper, site, "2026-08-06")["unchanged"] == 3
    assert not site.requests

    link(hopper, 3, f"{site.url}/3.png")
    file_of(hopper, 4).unlink()
    assert run(hopper, site, "2026-08-07") == {"inserted": 2, "unchanged": 2}

    site.files[official(2)] = picture(colour="teal")
    written = file_of(hopper, 1).stat().st_mtime_ns
    assert run(hopper, site, "2026-09-05") == {"updated": 1, "unchanged": 3}
    assert [bool(asked.headers["If-None-Match"]) for asked in site.requests] == [True, True]
    assert file_of(hopper, 1).stat().st_mtime_ns == written


def test_bad_links_fail_no_run_and_lose_no_photo(hopper, site):
    site.files = {
        official(1): picture(),
        "/page": b"<html>Moved</html>",
        "/robots.txt": b"User-agent: *\nDisallow: /no",
    }
    link(hopper, 2, f"{site.url}/page")
    link(hopper, 3, f"{site.url}/no.jpg")
    link(hopper, 4, "http://photos.test/4.jpg")
    assert run(hopper, site) == {
        "inserted": 1,
        "not a whole JPEG, PNG, GIF or WebP image": 1,
        "the link is dead or refused": 2,
    }
    assert not site.asked_for("/no.jpg")
    assert hopper.count("photos WHERE error LIKE '%%only_hosts%%'") == 1

    site.fail(official(1), Answer("busy", 503))
    assert run(hopper, site, "2026-10-01")["the site did not answer"] == 1
    assert file_of(hopper, 1).exists()
    site.heal()
    run(hopper, site, "2026-10-02")
    assert [asked.path for asked in site.requests] == [official(1)]

    hopper.db.execute("UPDATE people SET hidden = true")
    run(hopper, site)
    assert not file_of(hopper, 1).exists()


def test_former_members_are_spread_over_runs(hopper, site, monkeypatch):
    monkeypatch.setattr(step, "FORMER_MEMBERS_A_RUN", 0)
    assert run(hopper, site) == {"no photo is published": 3, "left for the next run": 1}


def test_a_photo_is_turned_upright_and_put_on_white():
    turned = Image.Exif()
    turned[0x0112] = 6
    assert Image.open(BytesIO(portrait(picture((200, 100), exif=turned)))).size == (100, 200)
    clear = picture((64, 64), (0, 0, 0, 0), "PNG", "RGBA")
    assert Image.open(BytesIO(portrait(clear))).getpixel((0, 0)) == (255, 255, 255)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (picture((1, 1), kind="GIF"), "too small"),
        (picture((8000, 8000), 0, "PNG", "1"), "too large"),
        (picture()[:2000], "not a whole"),
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a whole"),
    ],
    ids=["dot", "huge", "cut", "svg"],
)
def test_what_is_no_photo_is_refused(body, cause):
    with pytest.raises(BadInput, match=cause):
        portrait(body)
