"""Messages, digests and their secrets, against a webhook and a mail server on loopback."""

import io
import json
import logging
import re
import zipfile
from datetime import UTC, datetime
from unittest.mock import patch

import pytest
import requests

from hopper.audit import watchdog
from hopper.core import clock
from hopper.core.errors import UsageError
from hopper.db.migrations import migrate
from hopper.ops import news_delivery
from hopper.ops.notifying import Address
from hopper.queries.watchlists.messages import Item, bodies
from tests.fakes.destinations import TOKEN
from tests.fakes.server import Answer
from tests.reading import settings_of
from tests.watchlists.desk import bill, passed, step

HOSTILE = "@everyone <!channel> <at>Ada</at> <b>x</b> **y** [z](https://evil.example)\r\nBcc: spy@example.org"


def numbers(texts):
    return sorted(int(number) for number in re.findall(r"AL HB (\d+)", "".join(texts)))


@pytest.mark.slow
def test_each_destination_gets_each_piece_once_whatever_goes_wrong(desk, chat, mail, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [logging.StreamHandler(log := io.StringIO())])
    desk.on("2026-02-01", *(bill(f"HB {number}", "Long " * 40) for number in range(1, 31)))
    desk("add", "Desk", *desk.bills, "--state", "AL")
    for address in (chat.address, mail.address, chat.address):
        desk("notify", "Desk", address)
    desk.on("2026-02-03", *(desk.moved(number, step("2026-02-03")) for number in desk.bills))

    monkeypatch.setattr(news_delivery, "MESSAGES_PER_RUN", 2)
    mail.is_refusing = True
    said = desk("send", expect=1).err
    assert len(chat.accepted) == 2
    chat.fail("/", Answer(f"no {TOKEN}", 500))
    said += desk("send", expect=1).err + desk("show", "Desk").out
    assert "'Desk', destination 1 (Webhook): not delivered (500)" in said
    alerts, asked = [], len(chat.requests)
    for _ in range(2):
        watchdog.raise_alerts(settings_of(desk.hopper), lambda *alert: alerts.append(alert) is None)
    assert [len(lines) for subject, lines in alerts if subject.startswith("News is not")] == [2]
    with patch.dict("os.environ", desk.hopper.env):
        assert news_delivery.send_news(settings_of(desk.hopper), news_delivery.REST_AFTER_FAILURE) == []
    assert len(chat.requests) == asked
    desk.on("2026-02-04", desk.moved("HB 1", passed("2026-02-04")))

    chat.heal()
    chat.fail("/", Answer({}, 429, {"Retry-After": "0.01"}), times=1)
    mail.is_refusing = False
    for _ in range(4):
        desk("send")
    posted, mailed = chat.take(), mail.take()
    assert numbers(posted) == numbers(body for _, body in mailed) == [1, *range(1, 31)]
    assert max(map(len, posted)) <= 2000
    assert mailed[1] == (
        "News for Desk",
        f"AL HB 1 (2026 Regular Session): {('Long ' * 40)[:157]}...\n"
        "- Status: Passed one chamber (was: Introduced)\n"
        "- Feb 4, 2026: Motion to Read a Third Time and Pass - Adopted\nhttps://bills.example/bills/al/2026rs/hb1/",
    )
    assert "not delivered" not in desk("show", "Desk").out
    told = said + log.getvalue() + str(desk.hopper.rows("SELECT * FROM pipeline_runs"))
    assert not re.search(f"{TOKEN}|desk@example|{mail.server_address[1]}", told)


def test_a_digest_comes_once_a_day_at_its_hour_and_only_with_something_to_say(desk, mail):
    def send(day, hour):
        with patch.object(clock, "now", lambda: datetime(2026, 2, day, hour, tzinfo=UTC)):
            desk("send")
        return [(subject, numbers(body)) for subject, body in mail.take()]

    desk.on("2026-02-01", bill("HB 1"), bill("HB 2"))
    desk("add", "Desk", "AL HB 1, HB 2")
    assert "daily at 7:00, America/Chicago" in desk("notify", "Desk", mail.address, "--digest", 7).out
    assert send(2, 13) == []
    assert "there is no news.\n\nNo source gives the hearings of Alabama" in desk.hopper("digest").out
    desk.on("2026-02-02", desk.moved("HB 1", step("2026-02-02")))
    assert send(2, 20) == send(3, 12) == []
    assert send(3, 13) == [("Digest of Desk, Feb 3, 2026", [1])]
    desk.on("2026-02-03", desk.moved("HB 2", step("2026-02-03")))
    assert send(3, 23) == []
    assert send(6, 15) == [("Digest of Desk, Feb 6, 2026", [2])]


@pytest.mark.slow
def test_a_backup_holds_no_secret_and_a_restore_asks_for_each(desk, chat, mail, new_hopper, tmp_path):
    desk.on("2026-02-01", bill("HB 1"))
    for name in ("Desk", "Quiet"):
        desk("add", name, "AL HB 1")
    desk("notify", "Desk", chat.address)
    desk("notify", "Desk", mail.address, "--digest", 7)
    token = re.search(r"token=(\S+)", desk("feeds", "Desk").out)[1]
    desk.on("2026-02-03", desk.moved("HB 1", step("2026-02-03")))
    desk.hopper("backup", tmp_path / "backup.zip")
    with zipfile.ZipFile(tmp_path / "backup.zip") as backup:
        saved = b"".join(map(backup.read, backup.namelist())).decode(errors="replace")
    assert "Quiet" in saved
    assert not re.search(f"{TOKEN}|{re.escape(token)}|desk@example", saved)
    assert "cannot be exported" in desk.hopper("export", "watchlists", expect=2).err

    restored = new_hopper()
    assert restored("restore", tmp_path / "backup.zip").err == (
        "warning: The watchlist 'Desk' needs its destinations again (Webhook, E-Mail): run `hopper watchlist notify "
        "Desk`. It also needs new addresses for its feeds: run `hopper watchlist feeds Desk`.\n"
    )
    restored("watchlist", "send", expect=1)
    restored("watchlist", "notify", "Desk", chat.address)
    assert "daily at 7:00" in restored("watchlist", "notify", "Desk", mail.address).out
    assert token not in restored("watchlist", "feeds", "Desk").out
    restored("watchlist", "send")
    assert (numbers(chat.take()), restored("watchlist").err) == ([1], "")


def test_a_saved_search_is_a_list_that_posts_to_the_operators_webhook(desk, chat):
    hopper = desk.hopper
    desk.on("2026-02-01", bill("HB 1", "Tenant rights"), bill("HB 2"))
    hopper("searches", "add", "Homes", "--query", "fees")
    hopper("searches", "add", "Homes", "--topic", "housing", "--state", "AL")
    assert hopper("searches", "--json").json == [{"name": "Homes", "query": None, "topic": "housing", "state": "al"}]
    desk.on("2026-02-03", *(desk.moved(number, step("2026-02-03")) for number in desk.bills))
    assert "DISCORD_WEBHOOK_URL is not set" in desk("send", expect=1).err
    hopper.env["DISCORD_WEBHOOK_URL"] = chat.address
    desk("send")
    assert chat.accepted[0]["allowed_mentions"] == {"parse": []}
    assert numbers(chat.take()) == [1]

    desk("add", "Secret", "--topic", "housing")
    for command in (("add", "Secret", "--topic", "health"), ("remove", "Secret")):
        assert "is a watchlist" in hopper("searches", *command, expect=2).err
    assert "every bill" in hopper("searches", "add", "All", expect=2).err
    hopper("searches", "remove", "Homes")
    assert "No search is saved as" in hopper("searches", "remove", "Homes", expect=2).err


@pytest.mark.slow
def test_a_search_that_was_saved_before_there_were_lists_goes_on_from_its_place(new_hopper):
    hopper = new_hopper("template0")
    migrate(hopper.db, only=range(40))
    hopper.db.execute("INSERT INTO saved_searches VALUES ('Homes', NULL, 'housing', 'ny', 7)")
    assert hopper("searches", "--json").json == [{"name": "Homes", "query": None, "topic": "housing", "state": "ny"}]
    assert hopper.one("SELECT last_event_id FROM watchlists") == 7


@pytest.mark.parametrize(
    "url",
    [
        f"https://discord.com/api/webhooks/1234567890/{'a' * 64}",
        "https://hooks.slack.com/services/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",
        "workflows://teams.example/constructed/signature",
    ],
    ids=["Discord", "Slack", "Teams"],
)
def test_a_vendors_text_is_no_markup_in_any_chat_and_nothing_is_cut(url, chat, monkeypatch):
    """Each service's own payload is posted to the stand-in, whatever host its address names."""
    send = requests.Session.request
    monkeypatch.setattr(
        requests.Session, "request", lambda self, method, url, **more: send(self, method, chat.url, **more)
    )
    monkeypatch.setattr("time.sleep", lambda _: None)
    address, link = Address(url), "https://bills.example/a_b/1/"
    item = Item(f"AL HB 1: {HOSTILE}", tuple(f"Line {number}: {HOSTILE}" for number in range(30)), link)
    for body in bodies([item], address.room("News"), address.takes_markdown):
        address.send("News", body)
    posted = [json.dumps(message, ensure_ascii=False) for message in chat.accepted]
    assert re.findall(r"Line (\d+)", "".join(posted)) == list(map(str, range(30)))
    assert all(link in message and "AL HB 1" in message for message in posted)
    assert not re.search(r"@|<|\*|\]\(https://evil|\\nBcc|entities", "".join(posted))


def test_a_busy_days_digest_is_one_mail(mail):
    address, items = Address(mail.address), [Item(f"AL HB {number}: {'Long ' * 30}") for number in range(500)]
    [body] = bodies(items, address.room("Digest"))
    address.send("Digest", body)
    assert numbers(body for _, body in mail.take()) == list(range(500))


def test_a_vendors_text_adds_no_header_to_a_mail(mail):
    Address(mail.address).send("News", next(bodies([Item(HOSTILE)])))
    assert mail.accepted[0]["Bcc"] is None
    assert len(mail.take()[0][1].splitlines()) == 1


@pytest.mark.parametrize("url", ["", "desk@example.org", "nosuch://private-words", "http://127.0.0.1/a\nprivate-words"])
def test_what_is_no_address_is_refused_without_being_repeated(url):
    with pytest.raises(UsageError, match="Give a webhook's address") as refusal:
        Address(url)
    assert "private" not in str(refusal.value)
