"""Invents PACs, their gifts and federal spending, in the FEC's bulk formats and as USAspending's replies."""

import json
import zipfile
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from itertools import count, product
from pathlib import Path
from random import Random

from hopper.ops.sample.invention import PARTIES, Person
from hopper.sources.fec.tables import cycle_of
from hopper.sources.usaspending.steps import fiscal_year_of

_TRADES = ("TEAPOT", "UNICORN", "JETPACK", "GNOME", "RAINBOW", "MOON CHEESE")
#: The FEC's code for each kind of sponsor.
_SPONSORS = {"C": "COMPANY", "L": "WORKERS UNION", "T": "MAKERS ASSOCIATION", "M": "FANCIERS CLUB"}
_FIRST_SUB_ID = 10**18
_CALIFORNIA = "06"


def candidate_id(person: Person) -> str:
    return f"{'H' if person.chamber == 'lower' else 'S'}0ZZ{person.number:05d}"


def _campaign_id(person: Person) -> str:
    return f"C888{person.number:05d}"


def write_money(folder: Path, random: Random, people: list[Person], states: Iterable[str], start: date) -> list[Path]:
    """`people` sit in the Congress that began on `start`, with the House all from California."""
    cycle, sub_ids = cycle_of(start.year), count(_FIRST_SUB_ID)
    pacs = [(f"C889{number:05d}", *kind) for number, kind in enumerate(product(_TRADES, _SPONSORS), 1)]
    files = {
        ("cn", "cn.txt"): [
            f"{candidate_id(p)}|{p.family_name.upper()}, {p.given_name.upper()}||{cycle}|ZZ|{candidate_id(p)[0]}|00|I|C"
            f"|{_campaign_id(p)}|||||"
            for p in people
        ],
        ("cm", "cm.txt"): [
            *(
                f"{_campaign_id(p)}|{p.name.upper()} FOR CONGRESS|||||||P|{candidate_id(p)[0]}||Q|||{candidate_id(p)}"
                for p in people
            ),
            *(f"{pac}|FICTIONAL {trade} {_SPONSORS[code]} PAC|||||||B|Q||M|{code}||" for pac, trade, code in pacs),
        ],
        ("ccl", "ccl.txt"): [
            f"{candidate_id(p)}|{cycle}|{cycle}|{_campaign_id(p)}|{candidate_id(p)[0]}|P|{p.number}" for p in people
        ],
        ("pas2", "itpas2.txt"): [
            f"{pac}|N|Q1|P{cycle}||24K|CCM|{p.name.upper()} FOR CONGRESS||||||{day:%m%d%Y}|{amount}|{_campaign_id(p)}"
            f"|{candidate_id(p)}|||||{next(sub_ids)}"
            for pac, p, amount in _gifts(random, [pac for pac, _, _ in pacs], people)
            for day in [start + timedelta(days=random.randint(0, 120))]
        ],
        ("oppexp", "oppexp.txt"): [
            f"{_campaign_id(p)}|N|{start.year}|Q1||17|F3|SB|FICTIONAL PRINTERS||||{start:%m/%d/%Y}"
            f"|{random.randint(100_000, 2_000_000) / 100:.2f}||LEAFLETS|||||ORG|{next(sub_ids)}||||"
            for p in people
            for _ in range(3)
        ],
    }
    paths = []
    for (name, member), lines in files.items():
        paths.append(folder / f"{name}{cycle % 100:02}.zip")
        with zipfile.ZipFile(paths[-1], "w") as bundle:
            bundle.writestr(zipfile.ZipInfo(member), "\n".join(lines) + "\n", zipfile.ZIP_DEFLATED)
    districts = [person.district for person in people if person.chamber == "lower"]
    return [*paths, *_spending(folder, random, districts, states, fiscal_year_of(start))]


def _gifts(random: Random, pacs: list[str], people: list[Person]) -> Iterator[tuple[str, Person, int]]:
    """Each PAC leans to one party, some far more than others."""
    for pac in pacs:
        lean = random.random()
        for person in people:
            if random.random() < 0.7 * (lean if person.party == PARTIES[0] else 1 - lean):
                yield pac, person, random.choice((1000, 1000, 2500, 5000))


def _spending(folder: Path, random: Random, districts: list[int], states: Iterable[str], last: int) -> Iterator[Path]:
    def row(code: str, name: str, cents: int, population: int) -> dict[str, object]:
        amounts = {"aggregated_amount": cents / 100, "per_capita": round(cents / 100 / population, 2)}
        return {"shape_code": code, "display_name": name, "population": population} | amounts

    for year in (last - 2, last - 1, last):
        cents = {district: random.randint(10**10, 10**11) for district in districts}
        total = sum(cents.values())
        layers = {
            "district": [row(f"{_CALIFORNIA}{n:02}", f"CA-{n:02}", amount, 750_000) for n, amount in cents.items()],
            "state": [row(state, state, random.randint(total * 3 // 2, total * 2), 30_000_000) for state in states],
        }
        for layer, results in layers.items():
            reply = {"scope": "place_of_performance", "geo_layer": layer, "results": results}
            path = folder / f"usaspending-{year}-{layer}.json"
            path.write_text(json.dumps({"fiscal_year": year, "reply": reply}))
            yield path
