"""Gives each person a slug once. A merge keeps the older slug, and leaves the other as an alias."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from itertools import count

from hopper import sql
from hopper.db.connection import Connection, column
from hopper.kinds.people.identity import Person
from hopper.kinds.people.merging import absorb, separate
from hopper.kinds.people.printed_names import fold
from hopper.kinds.people.profiles import Profile

_SQL = sql.statements("members")


def assign_slugs(db: Connection, profiles: list[Profile]) -> dict[str, Profile]:
    owned = _owned_slugs(db, profiles)
    aliases = column(db, "SELECT alias FROM people_aliases")
    has_newcomers = any(profile.person not in owned for profile in profiles)
    taken = set(column(db, "SELECT slug FROM people")) if has_newcomers else set()
    assigned: dict[str, Profile] = {}
    for profile in profiles:
        # Someone who is split off again takes back the slug that they had, even if their name has changed.
        slugs = owned.get(profile.person) or [s for s in aliases if s not in taken and _is_from(s, profile.person)][:1]
        kept, *lost = slugs or [_new_slug(profile, taken)]
        for slug in lost:
            absorb(db, slug, kept)
        taken.add(kept)
        assigned[kept] = profile
    return assigned


def part_ways(db: Connection, by_slug: dict[str, Profile]) -> None:
    """Call it once each slug is in `people`, and before the keys are moved."""
    slug_of = _slugs_of_keys(db, by_slug.values())
    for slug, profile in by_slug.items():
        for former in sorted({slug_of.get(key, slug) for key in profile.person.keys} - {slug}):
            if former not in by_slug:
                continue
            separate(db, slug, profile, former, by_slug[former])
            aliases = column(db, "SELECT alias FROM people_aliases WHERE people_slug = %s", [former])
            theirs = [alias for alias in aliases if _is_from(alias, profile.person)]
            db.execute("UPDATE people_aliases SET people_slug = %s WHERE alias = ANY(%s)", [slug, theirs])
    db.execute("DELETE FROM people_aliases WHERE alias IN (SELECT slug FROM people)")


def _slugs_of_keys(db: Connection, profiles: Iterable[Profile]) -> dict[str, str]:
    return dict(db.execute(_SQL["slugs_of_keys"], [[key for profile in profiles for key in profile.person.keys]]))


def _owned_slugs(db: Connection, profiles: list[Profile]) -> dict[Person, list[str]]:
    """The slugs that each person's keys already have, oldest first."""
    slug_of = _slugs_of_keys(db, profiles)
    seniority: dict[str, int] = dict(db.execute(_SQL["seniority"], [list(slug_of.values())]))
    claims: dict[str, list[Person]] = defaultdict(list)
    for profile in profiles:
        for slug in {slug_of[key] for key in profile.person.keys if key in slug_of}:
            claims[slug].append(profile.person)
    owned: dict[Person, list[str]] = defaultdict(list)
    for slug in sorted(claims, key=lambda slug: (seniority.get(slug, 0), slug)):
        # After a split, the slug stays with the person whose id it was made from.
        owned[next((person for person in claims[slug] if _is_from(slug, person)), claims[slug][0])].append(slug)
    return owned


def _new_slug(profile: Profile, taken: set[str]) -> str:
    name = fold(profile.columns["display_name"]).encode("ascii", "ignore").decode()[:80]
    stem = "-".join([*name.split(), _suffix(min(profile.person.own_keys))])
    return next(slug for number in count(1) if (slug := stem if number == 1 else f"{stem}-{number}") not in taken)


def _is_from(slug: str, person: Person) -> bool:
    return any(slug.endswith(_suffix(key)) for key in person.keys)


def _suffix(key: str) -> str:
    # Names repeat, even within a state, so a slug also holds something of the person's id.
    scheme, _, value = key.partition(":")
    return value.lower() if scheme == "bioguide" else hashlib.sha256(key.encode()).hexdigest()[:8]
