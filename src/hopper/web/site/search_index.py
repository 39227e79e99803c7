"""The static site's search index, in parts small enough for a browser to load one after another."""

import json
from collections.abc import Iterator, Sequence

from hopper import sql
from hopper.db.connection import Connection
from hopper.kinds.people.given_names import other_forms
from hopper.kinds.people.name_search import search_words
from hopper.queries import labels
from hopper.queries.replies import Legislature
from hopper.records.addresses import bill_address, session_slug
from hopper.web.site import formats, paths

ENTRIES_PER_PART = 4000
_LONGEST_TITLE = 300
_SQL = sql.statements("site")
#: A page's path, its legislature, its name, its title, and a line to show under them. Then its other names, a line
#: each; for a person, the other forms of their given name; and for a bill, how far it got.
_Entry = tuple[str | int, ...]


def index_files(db: Connection, held: Sequence[Legislature]) -> Iterator[tuple[str, str]]:
    """Each file's name and content. `parts.json` lists the others in the order in which to search them."""
    parts = []
    for name, context, entries in _groups(db, held):
        for number, start in enumerate(range(0, len(entries), ENTRIES_PER_PART), 1):
            part = entries[start : start + ENTRIES_PER_PART]
            listed = {"file": f"{name}-{number}.json", "states": sorted({e[1] for e in part}), "size": len(part)}
            parts.append(listed | {"people": name in ("sitting", "former"), "context": context})
            yield f"search/index/{name}-{number}.json", json.dumps(part, ensure_ascii=False, separators=(",", ":"))
    yield "search/index/parts.json", json.dumps(parts)


def _groups(db: Connection, held: Sequence[Legislature]) -> Iterator[tuple[str, str, list[_Entry]]]:
    """Each with the words that may stand beside a bill's number."""
    yield "sitting", "", _people(db, sitting=True)
    sessions = [(each, session) for each in held for session in each.sessions]
    for each, session in sorted(sessions, key=lambda pair: -pair[1].end_year):
        code, years = each.jurisdiction, f"{session.start_year} {session.end_year}"
        context = f"{code} {each.name} {session.name} {session.title} {years}"
        yield f"{code}-{session_slug(session.name)}", context, _bills(db, code, session.name)
    yield "former", "", _people(db, sitting=False)


def _people(db: Connection, sitting: bool) -> list[_Entry]:
    return [
        (
            paths.person_path(slug),
            code,
            name,
            "",
            " · ".join(filter(None, (role, party, formats.seat(state, district)))),
            " ".join(word for word in words.split() if word not in search_words(name)),
            " ".join(form for word in search_words(given or name)[:1] for form in other_forms(word)),
        )
        for slug, name, given, words, code, role, party, state, district in db.execute(
            _SQL["people_to_search"], [sitting]
        )
    ]


def _bills(db: Connection, code: str, session: str) -> list[_Entry]:
    where = f"{formats.place(code)} · {formats.session_name(session, code)}"
    return [
        (
            bill_address(id_, code, session, number),
            code,
            number,
            title[:_LONGEST_TITLE],
            f"{where} · {labels.status(status)}",
            others,
            "",
            progress,
        )
        for id_, number, title, status, others, progress in db.execute(_SQL["bills_to_search"], [code, session])
    ]
