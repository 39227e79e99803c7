"""The static site's search index, in parts small enough for a browser to load one after another."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import msgspec

from hopper import sql
from hopper.db.connection import Connection
from hopper.kinds.people.given_names import other_forms
from hopper.kinds.people.name_search import search_words
from hopper.queries import labels
from hopper.queries.replies import Legislature
from hopper.records.addresses import bill_address, session_slug
from hopper.web.site import formats, paths
from hopper.web.site.folder import Folder
from hopper.web.site.versions import Versions

ENTRIES_PER_PART = 4000
_LONGEST_TITLE = 300
_SQL = sql.statements("site")
#: A page's path, its legislature, its name, its title, and a line to show under them. Then its other names, a line
#: each; for a person, the other forms of their given name; and for a bill, how far it got.
_Entry = tuple[str | int, ...]
_FOLDER = "search/index/"


class _Opening(msgspec.Struct, array_like=True, gc=False):
    """The start of an entry."""

    path: str
    state: str


def write_index(db: Connection, held: Sequence[Legislature], folder: Folder, versions: Versions) -> None:
    """`parts.json` lists the other files in the order in which to search them."""
    parts, groups = [], list(_groups(db, held, versions))
    due = folder.due("index", {name: version for name, _, version, _ in groups})
    for name, context, version, read in groups:
        if name in due:
            entries = read()
            with folder.group("index", name, version):
                for number, start in enumerate(range(0, len(entries), ENTRIES_PER_PART), 1):
                    part = msgspec.json.encode(entries[start : start + ENTRIES_PER_PART])
                    folder.write("search_index", f"{_FOLDER}{name}-{number}.json", part)
        for file, body in folder.files_of("index", name):
            states = [entry.state for entry in msgspec.json.decode(body, type=list[_Opening])]
            listed = {"file": file.removeprefix(_FOLDER), "states": sorted(set(states)), "size": len(states)}
            parts.append(listed | {"people": name in ("sitting", "former"), "context": context})
    folder.write("search_index", f"{_FOLDER}parts.json", json.dumps(parts))


def _groups(
    db: Connection, held: Sequence[Legislature], versions: Versions
) -> Iterator[tuple[str, str, int, Callable[[], list[_Entry]]]]:
    """Each with the words that may stand beside a bill's number."""
    everyone = sum(versions.members.values())
    yield "sitting", "", everyone, partial(_people, db, sitting=True)
    sessions = [(each, session) for each in held for session in each.sessions]
    for each, session in sorted(sessions, key=lambda pair: -pair[1].end_year):
        code, years = each.jurisdiction, f"{session.start_year} {session.end_year}"
        context = f"{code} {each.name} {session.name} {session.title} {years}"
        version = versions.sessions.get(f"{code}/{session.name}", 0)
        yield f"{code}-{session_slug(session.name)}", context, version, partial(_bills, db, code, session.name)
    yield "former", "", everyone, partial(_people, db, sitting=False)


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
