"""GPO's codes for the versions of a bill, and their order. The set is open, so an unknown code is kept."""

import re
from datetime import date

from hopper.records import BillKey
from hopper.sourcekit.texts import Version
from hopper.sources.federal.bills import TYPES, bill_key, type_and_number

#: A public or private law has no code of its own.
LAW = "law"
PACKAGE = re.compile(rf"BILLS-(\d+)({'|'.join(TYPES)})(\d+)([a-z]+\d*)\b")
#: A code without its last letter, which is the chamber's. In the order of one chamber's work.
_STEPS = ("i", "rd", "rf", "rt", "ri", "rc", "r", "pc", "", "cp", "at", "e")
_IN_NO_CHAMBER = {"eah": 100, "eas": 100, "pp": 100, "enr": 200, LAW: 300}
_CODES_OF_STAGES = {
    "introduced": "i",
    "received": "rd",
    "referred": "rf",
    "reported": "r",
    "placed-on-calendar": "pc",
    "considered-and-passed": "cp",
    "agreed-to": "at",
    "engrossed": "e",
    "engrossed-amendment": "ea",
}


def version_of(bill: BillKey, code: str, day: date | None = None) -> Version:
    """Its address is that of the whole package, so that every rendering gives the same one."""
    url = None if code == LAW else f"https://www.govinfo.gov/app/details/{package_id(bill, code)}"
    return Version(bill, code, day, _stage(bill, code.rstrip("0123456789")), url)


def package_id(bill: BillKey, code: str) -> str:
    return "BILLS-{}{}{}{}".format(bill.session, *type_and_number(bill), code)


def named_in(path: str) -> Version | None:
    """The version whose package a file name or an address names."""
    found = PACKAGE.findall(path)
    return version_of(bill_key(*found[-1][:3]), found[-1][3]) if found else None


def code_of_stage(stage: str) -> str:
    """`Referred-in-Senate` is `rfs`. A stage that is not known stands for itself."""
    stage = stage.lower()
    if stage.startswith("enrolled"):
        return "enr"
    parts = re.fullmatch(r"(.+?)(?:-in)?-(h|s)(?:ouse|enate)", stage)
    return _CODES_OF_STAGES[parts[1]] + parts[2] if parts and parts[1] in _CODES_OF_STAGES else stage


def _stage(bill: BillKey, code: str) -> int:
    if code in _IN_NO_CHAMBER:
        return _IN_NO_CHAMBER[code]
    in_second_chamber = code[-1:] in ("h", "s") and code[-1] != bill.identifier[0].lower()
    return _STEPS.index(code[:-1] if code[:-1] in _STEPS else "") + len(_STEPS) * in_second_chamber
