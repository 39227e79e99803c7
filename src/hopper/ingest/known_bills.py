"""The content hashes of staged bills by their fingerprints, so that a copy need not be parsed and hashed again."""

from collections import Counter
from functools import lru_cache

from hopper.db.connection import Connection

# Reading a session's fingerprints costs about as much as parsing this many bills, so a small poll does without.
_WORTH_READING_AFTER = 50


class KnownBills:
    """Only a cache: the check of the content still judges each record by its content hash, under the staging lock."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        self._met: Counter[tuple[str, str, str]] = Counter()
        self._of_session = lru_cache(maxsize=8)(self._read)

    def content_hash(self, source: str, jurisdiction: str, session: str, fingerprint: bytes) -> bytes | None:
        place = source, jurisdiction, session
        self._met[place] += 1
        return self._of_session(*place).get(fingerprint) if self._met[place] > _WORTH_READING_AFTER else None

    def _read(self, source: str, jurisdiction: str, session: str) -> dict[bytes, bytes]:
        # Sessions that come interleaved would otherwise push each other out, and be read again for every bill.
        place = source, jurisdiction, session
        self._met = Counter({place: self._met[place]})
        query = (
            "SELECT fingerprint, content_hash FROM bill_staging WHERE (source, jurisdiction, session) = (%s, %s, %s)"
        )
        return dict(self._db.execute(query, place, binary=True).fetchall())
