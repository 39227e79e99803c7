"""What the sources' `texts` steps share: following links to documents, and staging what each one says."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime, timedelta
from itertools import chain, zip_longest
from random import Random
from typing import Literal

import msgspec
from msgspec import Struct

from hopper.core.errors import BadInput, FetchError, QuotaSpent, ServiceDown
from hopper.files.decoding import iso_date
from hopper.files.documents import Document
from hopper.files.text.extraction import from_document
from hopper.records import BillKey, Text
from hopper.sourcekit.formats import Format, Json, Piece, Raw, Shape
from hopper.sourcekit.steps import Answer, Context, Event, Missed, Progress, Reply, Request, Response, Stamp

_STAMPS = "texts/"
_REFUSED = "refused"
_SHORTEST_WAIT = timedelta(hours=20)
_AT_A_TIME = 16
# Some sites answer 500 for a missing document, so a few in a row are no outage.
_FAULTS_IN_AN_OUTAGE = 20
_OPENS_WITH_MARKUP = re.compile(rb"(?:\xef\xbb\xbf)?\s*<[a-zA-Z!?]")
_CLOSES_A_PAGE = re.compile(rb"(?i)</(?:html|body)>")


class Version(Struct, frozen=True):
    bill: BillKey
    name: str
    day: date | None = None
    #: See `Text.stage`.
    stage: int = 0
    url: str | None = None

    def raw(self, shape: Shape, text: str) -> Raw:
        day = self.day and self.day.isoformat()
        return self._raw(shape, {"version": self.name, "date": day, "stage": self.stage, "url": self.url, "text": text})

    def unreadable(self, shape: Shape, cause: str) -> Raw:
        """A record that will not parse: a dead letter, which a good copy of this version closes."""
        return self._raw(shape, {"fault": cause})

    def _raw(self, shape: Shape, payload: Json) -> Raw:
        return Raw(shape=shape.name, payload=payload, **self.bill._asdict(), key=self.name)


def extracted_shape(name: str, fidelity: int) -> Shape:
    """For texts that `Version.raw` stages. Their documents are kept in `raw_ingest`."""

    def parse(fields: Json) -> Text:
        if "fault" in fields:
            raise BadInput(fields["fault"])
        return Text(
            version=fields["version"],
            text=fields["text"],
            date=iso_date(fields["date"]),
            url=fields["url"],
            stage=fields["stage"],
            fidelity=fidelity,
        )

    return Shape(name, Text, parse)


class Link(Struct, frozen=True):
    url: str
    #: What the document must be. A site may answer 200 with an error page instead.
    kind: Literal["pdf", "xml", "pre", "any"] = "any"

    def gave(self, body: bytes) -> bool:
        return {"pdf": b"%PDF-", "xml": b"<?xml", "pre": b"<pre>", "any": b""}[self.kind] in body[:1024]


class Wanted(Struct, frozen=True):
    version: Version
    #: Its renderings, best first. One is enough.
    links: tuple[Link, ...]

    @property
    def key(self) -> str:
        return f"{_STAMPS}{self.version.bill}/{self.version.name}"

    @property
    def stamp(self) -> Stamp:
        """It changes when the vendor points the version at another document."""
        return Stamp(self.key, f"{self.version.day or ''} {self.links[0].url}")


class _Label(Struct, frozen=True):
    """A state's document does not say which version of which bill it is, so it is kept behind this line."""

    version: Version
    refusal: str | None = None


def linked_format(
    source: str, shape: Shape, split: Callable[[Version, Document], Iterator[Piece]] | None = None
) -> Format:
    """Reads what `follow` yields. `shape` takes the extracted text, or the dead letter of a link that gave none."""

    def extract(version: Version, document: Document) -> Iterator[Piece]:
        try:
            yield version.raw(shape, from_document(document.read(), version.bill.jurisdiction))
        except BadInput as error:
            yield version.unreadable(shape, str(error))

    def split_labelled(document: Document) -> Iterator[Piece]:
        with document.open() as stream:
            label = msgspec.json.decode(stream.readline().removeprefix(_heading(source)), type=_Label)
            body = stream.read()
        if label.refusal:
            yield label.version.unreadable(shape, label.refusal)
        else:
            yield from (split or extract)(label.version, Document.of(document.name, body, document.fetched_at))

    return Format(
        "linked-text", lambda document: document.first_bytes.startswith(_heading(source)), split_labelled, (shape,)
    )


def _heading(source: str) -> bytes:
    return f"hopper linked text, {source}: ".encode()


class Follower:
    """Fetches each version once. One that is refused is tried again after a wait that doubles."""

    def __init__(self, context: Context, source: str, service: str) -> None:
        self._context = context
        self._source = source
        self._service = service
        self._stamps = context.stored.stamps(_STAMPS)
        self._faults_in_a_row: Counter[str] = Counter()

    def is_due(self, wanted: Wanted) -> bool:
        if refused := self._refusals(wanted):
            first, last = refused
            return bool(self._context.scope.bills) or self._context.now - last >= max(_SHORTEST_WAIT, last - first)
        return self._stamps.get(wanted.key) != wanted.stamp.stamp

    def follow(self, versions: Iterable[Wanted]) -> Iterator[Event]:
        due = list(filter(self.is_due, versions))
        # In one fixed order, links that always fail would gather at the front and shut the rest out.
        Random(self._context.now.timestamp()).shuffle(due)
        queue = deque((wanted, 0) for wanted in _hosts_in_turn(due))
        while queue:
            yield Progress(len(queue))
            taken = [queue.popleft() for _ in range(min(_AT_A_TIME, len(queue)))]
            batch = [(wanted, choice) for wanted, choice in taken if not self._is_down(wanted.links[choice])]
            requests = [Request(self._service, wanted.links[choice].url, expect="any") for wanted, choice in batch]
            for (wanted, choice), answer in zip(batch, self._context.fetch_all(requests) if batch else [], strict=True):
                link = wanted.links[choice]
                if fault := self._passing_fault(link, answer):
                    yield Missed(link.url, fault)
                elif isinstance(answer, Response) and link.gave(answer.body):
                    is_whole = not _is_cut_off(answer.body)
                    yield self._received(wanted, answer) if is_whole else self._refused(wanted, link, answer)
                elif choice + 1 < len(wanted.links):
                    queue.appendleft((wanted, choice + 1))
                else:
                    yield self._refused(wanted, link, answer)

    def _passing_fault(self, link: Link, answer: Answer) -> FetchError | None:
        """Also counts the host's faults. One that is down is left for the next run, and the others go on."""
        host = _host(link)
        if isinstance(answer, ServiceDown | QuotaSpent):
            self._faults_in_a_row[host] = _FAULTS_IN_AN_OUTAGE
            return answer if isinstance(answer, ServiceDown) else FetchError(f"{host} allows no more requests for now.")
        if isinstance(answer, FetchError) and answer.transient:
            self._faults_in_a_row[host] += 1
            return answer
        del self._faults_in_a_row[host]
        return None

    def _is_down(self, link: Link) -> bool:
        return self._faults_in_a_row[_host(link)] >= _FAULTS_IN_AN_OUTAGE

    def _received(self, wanted: Wanted, response: Response) -> Reply:
        label = _Label(msgspec.structs.replace(wanted.version, url=response.url))
        return Reply(self._labelled(response.url, label, response.body), (wanted.stamp,))

    def _refused(self, wanted: Wanted, link: Link, answer: Answer) -> Reply:
        if isinstance(answer, Exception):
            cause = str(answer).rstrip(".")
        else:
            cause = "it is broken or cut off" if link.gave(answer.body) else "the site sent another kind of document"
        now = self._context.now
        first, _ = self._refusals(wanted) or (now, now)
        stamp = Stamp(wanted.key, "\n".join([wanted.stamp.stamp, _REFUSED, first.isoformat(), now.isoformat()]))
        return Reply(self._labelled(link.url, _Label(wanted.version, cause)), (stamp,))

    def _refusals(self, wanted: Wanted) -> tuple[datetime, datetime] | None:
        """When these links were first and last refused."""
        stamp, refused, times = self._stamps.get(wanted.key, "").partition(f"\n{_REFUSED}\n")
        if not refused or stamp != wanted.stamp.stamp:
            return None
        first, last = map(datetime.fromisoformat, times.split())
        return first, last

    def _labelled(self, url: str, label: _Label, body: bytes = b"") -> Document:
        return Document.of(url, _heading(self._source) + msgspec.json.encode(label) + b"\n" + body, self._context.now)


def _is_cut_off(body: bytes) -> bool:
    """A proxy may give half a document a length to match. Plain text cannot show it."""
    if b"%PDF-" in body[:1024]:
        return b"%%EOF" not in body
    # A page need not close its tags, but then it ends with a sentence.
    has_an_end = body.rstrip(b"\0\x1a \t\r\n").endswith((b">", b".")) or _CLOSES_A_PAGE.search(body)
    return bool(_OPENS_WITH_MARKUP.match(body)) and not has_an_end


def _host(link: Link) -> str:
    return link.url.partition("://")[2].partition("/")[0]


def _hosts_in_turn(versions: Iterable[Wanted]) -> Iterator[Wanted]:
    """So that the wait between two requests to one site is spent on the others."""
    by_host = defaultdict(list)
    for wanted in versions:
        by_host[_host(wanted.links[0])].append(wanted)
    return filter(None, chain.from_iterable(zip_longest(*by_host.values())))
