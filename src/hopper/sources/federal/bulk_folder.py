"""One folder of GovInfo's BILLSTATUS files: one type of bill in one Congress."""

import re
import zipfile
import zlib
from collections.abc import Generator, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

from hopper.core import clock
from hopper.core.errors import BadInput, FetchError
from hopper.files.decoding import read_xml
from hopper.sourcekit.steps import Context, Event, Progress, Reply, Request, Response, Stamp
from hopper.sources.federal.scope import is_new, missed, published_at

FIRST_CONGRESS = 108
#: When each bill's file was last published, by the bill's number.
Published = Mapping[int, datetime]

_FILES_AT_A_TIME = 100
_REBUILT_EVERY = timedelta(hours=4)
_UPDATE_DATE = re.compile(rb"<updateDate>(\d{4}-[\dT:-]+Z)<")
_ZIP = "zip"


class Folder:
    """Remembers, as stamps, which publication of each file is staged, and when the zip was last read."""

    def __init__(self, context: Context, congress: int, type_: str) -> None:
        self._context = context
        self._congress = congress
        self._type = type_
        self._name = f"BILLSTATUS-{congress}{type_}"
        self._file_name = re.compile(rf"(?:.*/)?{self._name}(\d+)\.xml")
        self._path = f"bulkdata/BILLSTATUS/{congress}/{type_}"
        self._stamps = f"billstatus/{congress}/{type_}/"
        stamps = {
            key.removeprefix(self._stamps): datetime.fromisoformat(stamp)
            for key, stamp in context.stored.stamps(self._stamps).items()
        }
        self.zip_read_at = stamps.pop(_ZIP, None)
        self.staged = {int(number): time for number, time in stamps.items()}

    def file(self, number: int) -> Request:
        return Request("bulk", f"{self._path}/{self._name}{number}.xml", expect="xml")

    def sitemap(self) -> Published:
        url = f"sitemap/bulkdata/BILLSTATUS/{self._congress}{self._type}/sitemap.xml"
        if not (response := self._fetch_if_published(Request("bulk", url, expect="xml"), seen=bool(self.staged))):
            return {}
        return {
            int(name[1]): published_at(entry.findtext("{*}lastmod")) or clock.EPOCH
            for entry in read_xml(response.document()).iterfind("{*}url")
            if (name := self._file_name.fullmatch(entry.findtext("{*}loc", "").strip()))
        }

    def changed(self, listed: Published, again_from: datetime | None) -> Published:
        """Those newer than their staged copies, and all that were published from `again_from` on."""
        return {
            number: time
            for number, time in listed.items()
            if number not in self.staged or time > self.staged[number] or (again_from and time >= again_from)
        }

    def read(self, wanted: Published, with_zip: bool = False) -> Iterator[Event]:
        # One request costs about as much time as unpacking fifty files.
        are_many = len(wanted) > 20 + len(self.staged) // 50
        if with_zip or are_many:
            try:
                wanted = yield from self._read_zip(wanted)
            except (FetchError, BadInput) as error:
                if are_many or not self.staged:
                    raise
                # The zip was only to check the sitemap, so its fault keeps no change out.
                yield missed(f"the zip of {self._name}", error, self._congress)
        numbers = sorted(wanted)
        for start in range(0, len(numbers), _FILES_AT_A_TIME):
            yield Progress(len(numbers) - start)
            batch = numbers[start : start + _FILES_AT_A_TIME]
            for number, answer in zip(batch, self._context.fetch_all(list(map(self.file, batch))), strict=True):
                if isinstance(answer, Exception):
                    yield missed(f"{self._name}{number}", answer, self._congress)
                else:
                    yield Reply(answer.document(), self._stamp({number: wanted[number]}), str(self._congress))

    def _read_zip(self, wanted: Published) -> Generator[Event, None, Published]:
        """Returns the wanted files that the zip lacks or may trail."""
        url = f"{self._path}/BILLSTATUS-{self._congress}-{self._type}.zip"
        request = Request("bulk", url, expect="zip", download=True)
        if not (response := self._fetch_if_published(request, seen=bool(self.zip_read_at))):
            return wanted
        updated = self._update_dates(response)
        built = max([_built_by_header(response), *updated.values()])
        behind = {number: time for number, time in wanted.items() if number not in updated or time > built}
        held = {
            number: wanted.get(number, time)
            for number, time in updated.items()
            if number not in behind and (number in wanted or number not in self.staged)
        }
        marks = (*self._stamp(held), Stamp(self._stamps + _ZIP, self._context.now.isoformat()))
        if updated:
            yield Reply(response.document(), marks, str(self._congress))
        return behind

    def _update_dates(self, response: Response) -> dict[int, datetime]:
        """The zip was built after the latest of these. The times of its entries have no zone, and prove nothing."""
        dates = {}
        try:
            with response.document().open() as stream, zipfile.ZipFile(stream) as bundle:
                for name in filter(None, map(self._file_name.fullmatch, bundle.namelist())):
                    with bundle.open(name[0]) as member:
                        found = _UPDATE_DATE.search(member.read(2048))
                    dates[int(name[1])] = datetime.fromisoformat(found[1].decode()) if found else clock.EPOCH
        except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError) as error:
            raise BadInput(f"its zip is corrupt or cut off ({error})") from None
        return dates

    def _stamp(self, files: Published) -> tuple[Stamp, ...]:
        self.staged.update(files)
        return tuple(Stamp(f"{self._stamps}{number}", time.isoformat()) for number, time in files.items())

    def _fetch_if_published(self, request: Request, seen: bool) -> Response | None:
        # GovInfo also answers with an HTML page and 200, both for a missing file and in an outage.
        awaited = not seen and is_new(self._congress, self._context.now)
        try:
            return self._context.fetch(replace(request, awaited=awaited))
        except FetchError as error:
            if error.status == 404 or (error.status == 200 and awaited):
                return None
            raise


def _built_by_header(response: Response) -> datetime:
    with suppress(ValueError):
        uploaded = parsedate_to_datetime(response.headers.get("last-modified", ""))
        return uploaded.replace(tzinfo=uploaded.tzinfo or UTC) - _REBUILT_EVERY
    return clock.EPOCH
