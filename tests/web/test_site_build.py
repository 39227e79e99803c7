"""The static site."""

import json
from urllib.parse import urljoin, urlsplit

import pytest
from lxml import etree, html

from hopper.core.errors import HopperError
from hopper.core.outcome import Outcome
from hopper.web.site import npm, search_index, sitemap
from hopper.web.site.folder import MANIFEST, rewriting
from tests.builders import billstatus, write
from tests.site_sample import bill_id, load_sample, slug

pytestmark = pytest.mark.slow

BASE = "https://news.example/politics/bills"


def build(hopper):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(npm.shutil, "which", lambda _: None)
        patch.setattr(search_index, "ENTRIES_PER_PART", 1)
        return hopper("build", "--base-url", f"{BASE}/", "--json")


@pytest.fixture(scope="module")
def built(new_module_hopper):
    hopper = load_sample(new_module_hopper())
    hopper.db.execute("INSERT INTO people_aliases VALUES ('merged-away', %s)", [slug(hopper, 2)])
    hopper.first_build, hopper.site = build(hopper), hopper.home / "site"
    return hopper


def locations(content):
    return etree.fromstring(content).xpath("//*[local-name()='loc']/text()")


def test_every_link_under_a_base_path_leads_to_a_file(built):
    links = set()
    for file in built.site.rglob("*.html"):
        page = html.parse(file)
        assert not page.xpath("//*[@id='planted']")
        links |= {urljoin(f"{BASE}/{file.relative_to(built.site)}", link) for link in page.xpath("//@href | //@src")}
    listed = locations((built.site / "sitemap.xml").read_bytes())
    assert f"{BASE}/bills/{bill_id(built, 'HR 1')}/texts/2/" in listed
    by_id = f"bills/{bill_id(built, 'HR 1')}/"
    assert f"{BASE}/bills/us/119/hr1/" in listed and f"{BASE}/{by_id}" not in listed
    assert "0; url=/politics/bills/bills/us/119/hr1/" in (built.site / by_id / "index.html").read_text()
    own = {link for link in links | set(listed) if urlsplit(link).hostname == "news.example"}
    assert {f"{BASE}/moved/moved.csv", f"{BASE}/images/profiles/{slug(built, 2)}.jpg"} <= own
    for link in own:
        assert link.startswith(f"{BASE}/")
        target = built.site / urlsplit(link.removeprefix(f"{BASE}/")).path
        assert target.is_file() or (target / "index.html").is_file(), link
    assert f"Sitemap: {BASE}/sitemap.xml" in (built.site / "robots.txt").read_text()
    assert slug(built, 2) in (built.site / "legislators/merged-away/index.html").read_text()


def test_each_legislature_has_a_tile_and_a_data_file(built):
    assets = built.site / "assets/states"
    assert len(list(assets.glob("*.svg"))) == len(list(assets.glob("*.json"))) == 53
    assert json.loads((assets / "us.json").read_text())["bills"] == 3
    assert "3 bills" in "".join(etree.parse(assets / "us.svg").getroot().itertext())


def test_the_index_is_split_and_a_missing_fuse_only_warns(built):
    index = built.site / "search/index"
    parts = [json.loads((index / part["file"]).read_text()) for part in json.loads((index / "parts.json").read_text())]
    assert [entry[2] for [entry] in parts][2:] == ["HR 1", "HR 2", "HR 3"]
    assert "npm is not installed" in built.first_build.json[0]["warnings"][0]


def test_a_rebuild_writes_what_changed_and_removes_only_its_own(built):
    def stamps():
        return {str(file.relative_to(built.site)): file.stat().st_mtime_ns for file in built.site.rglob("*.*")}

    write(built.site / "bills/notes.txt", b"mine")
    before = stamps()
    build(built)
    assert stamps() == before

    first, second, third = (f"bills/us/{name}/index.html" for name in ("119/hr1", "119/hr2", "118/hr3"))
    renamed = billstatus(2, title="Beacon Act", sponsor=2, stamp="2025-08-01T12:00:00Z")
    built.db.execute("UPDATE entities_bills SET hidden = true WHERE identifier = 'HR 3'")
    built.load(write(built.home / "renamed.xml", renamed))
    build(built)
    after = stamps()
    assert "Beacon Act" in (built.site / second).read_text()
    assert (after[first], after["bills/notes.txt"]) == (before[first], before["bills/notes.txt"])
    assert not (built.site / third).parent.exists()


def test_a_file_that_hopper_did_not_write_is_never_replaced_or_removed(tmp_path):
    out, outcome = write(tmp_path / "out", {"robots.txt": b"mine", MANIFEST: b"../outside\n"}), Outcome("site", "build")
    outside = write(tmp_path / "outside", b"mine")
    with rewriting(out, outcome, "") as folder:
        folder.write("sitemap", "robots.txt", "Hopper's")
    with rewriting(out, outcome, ""):
        pass
    assert (out / "robots.txt").read_text() == outside.read_text() == "mine"
    assert "robots.txt is not Hopper's" in outcome.warnings[0]


def test_a_build_that_dies_removes_nothing_and_the_next_clears_up(tmp_path):
    outcome = Outcome("site", "build")
    with rewriting(tmp_path, outcome, "") as folder:
        folder.write("page", "old", "")
    with pytest.raises(KeyboardInterrupt), rewriting(tmp_path, outcome, "") as folder:
        folder.write("page", "new", "")
        raise KeyboardInterrupt
    assert (tmp_path / "old").exists()
    with rewriting(tmp_path, outcome, ""):
        pass
    assert [file.name for file in tmp_path.iterdir()] == [MANIFEST]


def test_the_sitemap_becomes_an_index_past_50000_urls():
    paths = [f"/bills/{number}/" for number in range(50_001)]
    assert dict(sitemap.crawler_files(BASE, paths[1:])).keys() == {"robots.txt", "sitemap.xml"}
    files = {name: content.encode() for name, content in sitemap.crawler_files(BASE, paths)}
    assert b"<sitemapindex" in files["sitemap.xml"]
    parts = [locations(files[url.removeprefix(f"{BASE}/")]) for url in locations(files["sitemap.xml"])]
    assert [len(part) for part in parts] == [50_000, 1]


def test_a_script_with_the_wrong_checksum_is_not_used(tmp_path, monkeypatch):
    monkeypatch.setattr(npm, "_fetch", lambda _: b"altered")
    write(npm.FUSE.place(tmp_path), b"altered")
    with pytest.raises(HopperError, match="wrong checksum"):
        npm.obtain(npm.FUSE, tmp_path)


def test_an_empty_database_gives_a_site_that_says_so(hopper):
    build(hopper)
    assert "No bills have been loaded yet" in (hopper.home / "site/index.html").read_text()


def test_a_bad_address_or_folder_is_explained(built):
    assert "--base-url" in built("build", "--base-url", "news.example", expect=2).err
    assert "--out" in built("build", "--out", built.site / "robots.txt", expect=1).err
