"""What every kind of record is."""

from typing import ClassVar

from msgspec import Struct


class Record(Struct, frozen=True, omit_defaults=True):
    #: Its kind's name, which is also that of its staging table: see `hopper.kinds`.
    KIND: ClassVar[str]
