"""Backfill from a fake of the Wayback Machine."""

from tests.fakes.server import Answer
from tests.fakes.site import BLOCK_PAGE, NUMBERED, Archive, bill_page, list_page


def test_backfill_fetches_each_content_once_and_replaces_nothing_newer(source, shared, site):
    source.define(numbered=NUMBERED)
    source()

    def backfill(last, expect=0):
        return shared("sources", "backfill", source.name, "--from", "2026-01-01", "--to", last, "--json", expect=expect)

    with Archive() as archive:
        for service in ("cdx", "snapshots"):
            shared.point("wayback", service, archive.url, attempts=1)
        for timestamp, path, *capture in [
            ("20260110000000", "hb001", bill_page(1, "As it was")),
            ("20260111000000", "hb007", bill_page(7, "First")),
            ("20260112000000", "hb007", bill_page(7, "First")),
            ("20260131230000", "hb007", bill_page(7, "Second")),
            ("20260113000000", "hb008", "Slow down", 429),
            ("20260114000000", "hb009", BLOCK_PAGE),
            ("20260115000000", "hb010", "Moved", 302, "302"),
            ("20260116000000", "list", list_page(1)),
            ("20260301000000", "hb007", bill_page(7, "First"), 200, "-"),
        ]:
            archive.capture(timestamp, f"{site.url}/2026/{path}", *capture)
        result = backfill("2026-01-31")
        assert result.counts("bill") == {"inserted": 1, "updated": 1, "skipped": 1}
        assert (result.counts("file"), len(archive.asked_for("id_/"))) == ({"skipped": 2}, 5)
        assert source.titles() == ["An act numbered 1", "An act numbered 2", "An act numbered 5", "Second"]
        assert not backfill("2026-01-31").counts("bill") and len(archive.asked_for("id_/")) == 5

        archive.fail("id_/", Answer("<html>This URL has been excluded.</html>"), times=1)
        assert "sent its own page" in backfill("2026-03-31", expect=1).out
        backfill("2026-03-31")
        assert source.titles()[-1] == "First"
