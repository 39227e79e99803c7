"""The saved sites that the repair benchmark redesigns: their layouts, their real pages, and more pages like them."""

import copy
import re
from collections.abc import Callable
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from random import Random
from typing import Any

import msgspec
import yaml

from hopper.sourcekit.site_layouts import Layout, Selector
from hopper.sources.defined.extraction import extract
from hopper.sources.defined.pages import Page, read_page

PAGES_EACH = 10
# Constructed, with the marks that trip a careless pattern.
TITLES = (
    "Water Districts - Rate Hearings", "Schools: Lunch Debt", 'The "Open Ledger" Act', "Ferries (Winter Service)",
    "Bill of Rights for Renters", "Route 9 Bridge, Naming", "Nurses' Licences & Fees", "Elections",
    "Budget for 2027-2028",
)  # fmt: skip
NAMES = ("Okafor", "De La Cruz", "O'Neill", "Lindqvist", "Baker-Reyes", "J. Tran", "McAllister", "Núñez", "T.R. Webb")
_NOT_SHIPPED = """
il:
  identifier: {css: span.heading, pattern: 'Bill Status of (\\w+)'}
  session: {css: span.content > i, pattern: '^\\w+ General Assembly'}
  title: {xpath: "//span[@class='heading2'][.='Short Description:']/following-sibling::span[1]"}
  sponsors: {xpath: "//a[contains(@class, 'content')][contains(@href, 'MemberID')]"}
  actions:
    xpath: //a[@name='actions']/following-sibling::table[1]//tr[td[@class='content']]
    parts: {date: {xpath: "td[1]"}, chamber: {xpath: "td[2]"}, description: {xpath: "td[3]"}}
mo:
  identifier: {css: "#lblBillNum"}
  session: {value: "2011"}
  title: {css: "#lblBriefDesc"}
  sponsors: {css: "#hlSponsor"}
  last_action_date: {css: "#lblLastAction", pattern: '^[\\d/]+'}
"""


@dataclass
class Site:
    jurisdiction: str
    layout: Layout
    #: An XPath to the headings of the blocks that a redesign may move. A block runs to the next heading.
    blocks: str
    pages: list[Page]

    def truth(self, page: Page) -> dict[str, Any]:
        found = extract(page, [self.layout])
        assert not found.failed, (page.url, found.failed)
        return found.values


def load_sites(folder: Path) -> dict[str, Site]:
    shipped = yaml.safe_load(files("hopper.sources").joinpath("registry.yaml").read_text())
    sc, nm, others = shipped["sc"]["bills"]["layouts"], shipped["nm"]["bills"]["layouts"], yaml.safe_load(_NOT_SHIPPED)
    sc_blocks = "//p[normalize-space()='STATUS INFORMATION' or starts-with(normalize-space(), 'HISTORY OF') or "
    sc_blocks += "normalize-space()='VERSIONS OF THIS BILL']"
    nm_blocks = "//td/span[contains(@class, 'label')] | //*[@class='legislation-tab-panel']"
    plans = {
        "sc/2011": ("sc/2011-s*[0-9].html", sc["2011"], sc_blocks, _vary_sc),
        "sc/2025": ("sc/2025-*.html", sc["2025"], sc_blocks, _vary_sc),
        "nm": ("nm/*.html", nm["2018"], nm_blocks, _vary_nm),
        "il": ("il/*.html", others["il"], "//span[@class='heading2'][.!='Senate Sponsors']", _vary_il),
        "mo": ("mo/*.html", others["mo"], "//table[@id='Table3' or @id='Table5']/tr", _vary_mo),
    }  # fmt: skip
    sites = {}
    for name, (pattern, fields, blocks, vary) in plans.items():
        real = [
            read_page(f.read_bytes(), f"https://{name[:2]}.example/bills/{f.name}")
            for f in sorted(folder.glob(pattern))
        ]
        site = Site(name[:2], Layout(name, msgspec.convert(fields, dict[str, Selector])), blocks, real)
        site.pages = real + [_variant(site, real[n % len(real)], n, vary) for n in range(PAGES_EACH - len(real))]
        sites[name] = site
    return sites


def _variant(site: Site, page: Page, number: int, vary: Callable[[Any, Random], None]) -> Page:
    """The real page with another number and title, and other sponsors and actions."""
    truth, root, random = site.truth(page), copy.deepcopy(page.root), Random(f"{page.url} {number}")
    digits = re.findall(r"\d+", truth["identifier"])[0]
    changes = {
        r"\s+".join(map(re.escape, truth["title"].split())): TITLES[number],
        rf"((?:\b[HS]B|\b[HS]\.|Bill)\s*){digits}\b": rf"\g<1>{int(digits) + 101 + number}",
    }
    for element in root.iter():
        for old, new in changes.items():
            element.text, element.tail = (text and re.sub(old, new, text) for text in (element.text, element.tail))
            if element.tag == "meta" and element.get("content"):
                element.set("content", re.sub(old, new, element.get("content")))
    vary(root, random)
    return Page(root, f"{page.url}?variant={number}")


def _keep_some(elements: list[Any], random: Random, most: int) -> None:
    for element in elements[random.randint(1, min(most, len(elements))) :] if elements else ():
        element.getparent().remove(element)


def _vary_sc(root: Any, random: Random) -> None:
    *others, last = random.sample(NAMES, random.choice((1, 2, 5)))
    one, several = random.choice((("Senator", "Senators"), ("Rep.", "Reps.")))
    line = f"{several} {', '.join(others)} and {last}" if others else f"{one} {last}"
    [label] = root.xpath("//br[starts-with(normalize-space(following-sibling::text()[1]), 'Sponsors:')]")
    label.tail = f"\nSponsors: {line}"
    _keep_some(root.xpath("(//table)[1]/tbody/tr"), random, 30)
    _keep_some(root.xpath("//a[contains(@href, 'prever/')]"), random, 5)
    for pre in root.xpath("(//pre)[1]"):
        rows = re.split(r"\n(?= +\d+/)", pre.text_content())
        pre.text, pre[:] = "\n".join(rows[: random.randint(2, len(rows))]), []


def _vary_nm(root: Any, random: Random) -> None:
    name = f"{random.choice(('Ana', 'Lee', 'Pat'))} {random.choice(NAMES).split('. ')[-1]}"
    for element in root.xpath("//*[contains(@id, 'Legislation_linkSponsor')]/b | //*[contains(@id, 'SponsorName')]"):
        element.text = name
    for link in root.xpath("//a[contains(@href, '/bills/')]"):
        link.set("href", re.sub(r"B\d{4}", f"B{len(name):04}", link.get("href")).replace("B00", f"B{ord(name[-1]):02}"))
    rows = root.xpath("//table[contains(@id, 'dataListActions')]/tr[.//span]")
    for more in range(random.randint(0, 3)):
        row = copy.deepcopy(rows[1])
        row.find(".//span").set("id", f"{row.find('.//span').get('id')[:-1]}{len(rows)}")
        row.find(".//br").tail = f"Calendar Day: 02/1{more}/{row.find('.//br').tail[-4:]}"
        row.find(".//strong").text = ("Passed in the House - Y:40 N:28", "Sent to SJC", "Signed by Governor")[more]
        rows[-1].addnext(row)
        rows.append(row)


def _vary_il(root: Any, random: Random) -> None:
    for chamber in ("house", "senate"):
        links = root.xpath(f"//a[contains(@class, 'content')][contains(@href, '/{chamber}/')]")
        random.shuffle(links)
        _keep_some(links, random, 8)
    _keep_some(root.xpath("//a[@name='actions']/following-sibling::table[1]//tr")[1:], random, 40)
    [box] = root.xpath("//span[.='Last Action']/following-sibling::table[1]//tr[2]")
    last = root.xpath("//a[@name='actions']/following-sibling::table[1]//tr")[-1]
    box.getparent().replace(box, copy.deepcopy(last))


def _vary_mo(root: Any, random: Random) -> None:
    root.xpath("//*[@id='hlSponsor']//font")[0].text = random.choice(NAMES)
    day = f"{random.randint(1, 6)}/{random.randint(1, 28)}/2011"
    root.xpath("//*[@id='lblLastAction']/font")[0].text = f"{day} - {random.choice(('Second Read', 'Hearing Held'))}"
