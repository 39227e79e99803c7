"""Errors that an operator can act on. Each message is one line: the cause, then the next step."""


class HopperError(Exception):
    exit_status = 1


class UsageError(HopperError):
    exit_status = 2


class Refused(HopperError):
    """A gate said no, and nothing behind it was changed."""

    exit_status = 3


class BadInput(HopperError):
    """A file, reply or record that cannot be read. The message is the cause; the caller says where."""


class Unmatched(BadInput):
    """A page on which required fields fail in every live layout. `layout` came nearest."""

    def __init__(self, layout: str, failed: dict[str, str]) -> None:
        reasons = "; ".join(
            f"{', '.join(field for field in failed if failed[field] == reason)}: {reason}"
            for reason in dict.fromkeys(failed.values())
        )
        super().__init__(f"no layout fits it (nearest is {layout}, with {reasons})")
        self.layout, self.failed = layout, failed


class FetchError(HopperError):
    """A request that failed after the HTTP layer's own retries."""

    def __init__(self, message: str, status: int | None = None, transient: bool = False) -> None:
        super().__init__(message)
        self.status = status
        self.transient = transient


class ServiceDown(FetchError):
    """No request to this service can succeed now: there is no network, it is down, or it refuses the key."""


class QuotaSpent(HopperError):
    """The vendor allows no more requests for now. The next run goes on from here."""
