"""Writes profiles to the canonical tables. Only differences are written."""

from typing import Any

from psycopg.types.json import Jsonb

from hopper import sql
from hopper.core.jurisdictions import FEDERAL
from hopper.core.outcome import Fate
from hopper.db import views
from hopper.db.connection import Connection, column, value
from hopper.db.sync import Children, upsert
from hopper.kinds.old_database import keep_slugs_and_scores
from hopper.kinds.people.identity import Person
from hopper.kinds.people.name_search import words_to_store
from hopper.kinds.people.profiles import Profile
from hopper.kinds.people.slugs import assign_slugs, part_ways

_SQL = sql.statements("members")
_TERMS = Children(
    "people_offices",
    ("person_id", "position", "office_id", "state", "district", "party", "start_date", "end_date", "dates_approximate"),
)
_FEC_IDS = Children("legislator_fec_ids", ("legislator_id", "fec_candidate_id"))


def write_people(
    db: Connection, profiles: list[Profile], jurisdictions: set[str], keep_all_in: set[str]
) -> dict[Person, Fate]:
    """`profiles` is everyone in those jurisdictions. Anyone else there is hidden, except in `keep_all_in`."""
    by_slug = assign_slugs(db, profiles)
    before = set(column(db, "SELECT slug FROM people WHERE slug IN (SELECT unnest(%s::text[]))", [list(by_slug)]))
    people = (_person_row(slug, profile.columns) for slug, profile in by_slug.items())
    changed = {slug for (slug,) in upsert(db, "people", ("slug",), people)}
    part_ways(db, by_slug)
    keys = {key: slug for slug, profile in by_slug.items() for key in sorted(profile.person.keys)}
    upsert(db, "person_keys", ("key",), ({"key": key, "people_slug": slug} for key, slug in keys.items()))
    db.execute(_SQL["drop_lost_keys"], {"slugs": list(by_slug), "keys": list(keys)})
    changed |= _TERMS.replace(db, {slug: profile.terms for slug, profile in by_slug.items()})

    legislators: dict[tuple[str, str], dict[str, Any]] = {
        (slug, code): {"people_slug": slug, "jurisdiction": code} | columns
        for slug, profile in by_slug.items()
        for code, columns in profile.legislators.items()
        if code in jurisdictions
    }
    written = upsert(db, "entities_legislators", ("people_slug", "jurisdiction"), legislators.values())
    changed.update(slug for slug, _ in written)
    changed |= keep_slugs_and_scores(db)
    stored = db.execute(
        "SELECT people_slug, jurisdiction, id FROM entities_legislators WHERE jurisdiction = ANY(%s)",
        [list(jurisdictions)],
    )
    ids = {(slug, code): id_ for slug, code, id_ in stored if (slug, code) in legislators}
    in_congress = {id_: by_slug[slug] for (slug, code), id_ in ids.items() if code == FEDERAL}
    _FEC_IDS.replace(db, {id_: [(fec_id,) for fec_id in profile.fec_ids] for id_, profile in in_congress.items()})
    hidden = value(
        db, _SQL["hide_the_rest"], {"jurisdictions": list(jurisdictions - keep_all_in), "live": list(ids.values())}
    )

    supplements = {id_: extra and Jsonb(extra) for profile in profiles for id_, extra in profile.supplements.items()}
    db.execute(_SQL["save_supplements"], [list(supplements), list(supplements.values())])
    if changed or hidden:
        views.mark_stale(db)
    return {
        profile.person: "inserted" if slug not in before else "updated" if slug in changed else "unchanged"
        for slug, profile in by_slug.items()
    }


def _person_row(slug: str, columns: dict[str, Any]) -> dict[str, Any]:
    words = words_to_store(columns["display_name"], columns["family_name"], columns["other_names"])
    return {"slug": slug, "search_words": words} | columns
