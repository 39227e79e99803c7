"""The public pages, as the server gives them."""

import pytest
from fastapi.testclient import TestClient
from lxml import html

from hopper.web.app import create_app
from hopper.web.site import formats
from tests.site_sample import MARKUP, bill_id, every_kind_of_page, load_sample, settings_of, slug


@pytest.fixture(scope="module")
def sample(new_module_hopper):
    return load_sample(new_module_hopper())


@pytest.fixture(scope="module")
def client(sample):
    sample.env["HOPPER_SITE_NOTICE"] = "All of this is invented."
    with TestClient(create_app(settings_of(sample), console=False)) as client:
        yield client


def read(client, path, status=200, /, **params):
    reply = client.get(path, params=params or None)
    assert reply.status_code == status, path
    assert "default-src 'none'" in reply.headers["content-security-policy"]
    assert "All of this is invented." in reply.text
    return html.fromstring(reply.text)


def words(page, element_id="content"):
    return " ".join(page.get_element_by_id(element_id).text_content().split())


def test_a_bills_page_has_each_part_with_the_model_apart(sample, client):
    page = read(client, f"/bills/{bill_id(sample, 'HR 1')}/")
    assert f"The vendor's words. {MARKUP}" in words(page, "summary")
    assert f"The model's words. {MARKUP}" in words(page, "analysis")
    assert "Written by a language model" in words(page, "analysis")
    assert words(page).count("The model's words") == words(page).count("The vendor's words") == 1
    assert [page.xpath(f"//*[@id='redline']//li/{tag}/text()") for tag in ("del", "ins")] == [
        ["ten dollars"],
        ["sixty cents"],
    ]
    assert "1 cosponsor Sample Member2 (R-CA)" in words(page, "sponsors")
    assert "2 yes, 0 no" in words(page, "votes")
    assert "Jun 10, 2025 Passed/agreed to in House" in words(page, "timeline")
    assert "Congress.gov" in words(page, "origin")
    assert "Newest action held: Jun 10, 2025" in words(page, "origin")


def test_markup_stays_text_and_links_are_web_links_on_every_page(sample, client):
    pages = [read(client, path) for path in every_kind_of_page(sample)]
    pages += [read(client, "/search/", q=MARKUP, topic=MARKUP), read(client, "/moved/", 400, state=MARKUP)]
    assert sum(MARKUP in words(page) for page in pages) >= 8
    for page in pages:
        assert not page.xpath("//*[@id='planted' or @style] | //script")
        assert all(link.startswith(("/", "#", "?", "https://")) for link in page.xpath("//@href"))
        assert all(link.startswith("/") for link in page.xpath("//@src | //link/@href"))


def test_a_page_without_votes_or_text_says_whether_none_is_held(sample, client):
    beside_others, alone = (read(client, f"/bills/{bill_id(sample, name)}/") for name in ("HR 2", "HR 3"))
    assert "Its source records no roll call on this bill" in words(beside_others, "votes")
    assert "No votes of this session are held here" in words(alone, "votes")
    assert "No text of this bill is held here" in words(alone)


def test_an_expired_bill_is_shown_so(sample, client):
    assert "This bill expired" in words(read(client, f"/bills/{bill_id(sample, 'HR 3')}/"))
    assert "expired" not in words(read(client, f"/bills/{bill_id(sample, 'HR 2')}/")).lower()
    assert "In committee 1 Passed one chamber 1" in words(read(client, "/congress/"))
    assert "Orchard Act Expired" in words(read(client, "/congress/sessions/118/1/"))


def test_search_finds_bills_and_people_with_the_forms_blank_fields(client):
    found = words(read(client, "/search/", q="lighthouses", state="", status="", topic="", since=""))
    assert "Lighthouse Restoration Act" in found
    assert "Orchard" not in found
    assert "Sample Member2" in words(read(client, "/search/", q="member2"))


def test_what_moved_opens_on_the_last_week_with_news_and_links_its_csv(client):
    page = read(client, "/moved/")
    assert "Jun 3, 2025 to Jun 10, 2025" in words(page)
    assert "Passed House" in words(page)
    [link] = page.xpath("//a[@download]/@href")
    [_, row] = client.get(link).text.splitlines()
    assert "HR 1" in row
    assert "No bill" in words(read(client, "/moved/", since="2025-06-11", until=""))


def test_a_photo_is_served_from_here_and_initials_stand_in(sample, client):
    [photo] = read(client, f"/legislators/{slug(sample, 2)}/").xpath("//main//img/@src")
    assert client.get(photo).content == b"a constructed photo"
    assert read(client, f"/legislators/{slug(sample, 1)}/").xpath("//span[@class='portrait']/text()") == ["SM"]


def test_the_pipelines_counts_are_the_databases(client):
    shown = words(read(client, "/sitedetails/"))
    assert all(part in shown for part in ("bill records3", "people2", "versions of text2", "bills analysed3"))


@pytest.mark.parametrize(
    "path",
    [
        "/nothing", "/console/", "/bills/999/", "/bills/x/", f"/bills/{10**30}/", f"/bills/1/texts/{2**40}/",
        "/states/zz/", "/legislators/nobody/", "/legislators/%00/", "/congress/sessions/119/2/",
        "/images/profiles/nobody.jpg", "/assets/states/ny.png",
    ],
)  # fmt: skip
def test_what_is_not_there_gets_the_error_page(client, path):
    assert "There is no such page" in words(read(client, path, 404))


@pytest.mark.parametrize("name", ["since", "state", "status", "cursor"])
def test_a_bad_parameter_is_named(client, name):
    assert f"{name}:" in words(read(client, "/search/", 400, **{name: "nonsense"}))


@pytest.mark.parametrize("url", ["javascript:x", " data:,x", "//example.org", "http:///x", "https://a\n.example", None])
def test_only_web_addresses_become_links(url):
    assert formats.web_url(url) is None


def test_a_bills_own_marks_are_shown_and_nothing_else_is():
    assert formats.redline_html("<b> [-<i>-] {+new+}") == "&lt;b&gt; <del>&lt;i&gt;</del> <ins>new</ins>"


def test_a_port_in_use_is_explained(sample, refuser):
    assert "--port" in sample("serve", "--port", refuser.rpartition(":")[2], expect=1).err
