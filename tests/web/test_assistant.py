"""`hopper mcp`, asked by the SDK's own client. Every bill is constructed."""

import asyncio
import json
import os
import sys

import pytest

from tests.fakes.openstates import START, Bill, Vote, scraper_files, write_files, write_people

pytestmark = pytest.mark.slow


def test_a_client_gets_right_answers_each_with_its_freshness(hopper):
    from mcp import Client, StdioServerParameters

    vote = Vote("Third reading", "2026-02-03", "lower", {"Ada Quill": "yes", "Ben Peña": "excused"})
    passed = ("2026-02-03", "Motion to Read a Third Time and Pass - Adopted", "lower", ["passage"])
    bills = [Bill("HB 1", title="Tenant rights", actions=(passed,), votes=(vote,))]
    bills += [Bill(f"HB {number}") for number in range(2, 14)]
    hopper.load(write_people(hopper.home / "people"), write_files(hopper.home / "in", scraper_files(bills, START)))

    async def converse(client):
        used = set()

        async def ask(tool, **arguments):
            result = await client.call_tool(tool, arguments)
            assert not result.is_error, result.content
            answer = result.structured_content
            assert json.loads(result.content[0].text) == answer
            assert answer["freshness"]["latest_action_date"] == "2026-02-03"
            used.add(tool)
            return answer

        [found] = (await ask("search", q="tenants", state="AL"))["items"]
        bill = await ask("bill", bill_id=found["id"])
        assert (bill["identifier"], bill["status"], bill["sponsor_name"]) == ("HB 1", "PASSED", "Ada Quill")
        assert [(call["yes_count"], "votes" in call) for call in bill["roll_calls"]] == [(1, False)]
        page = await ask("bills", state="al", status=None)
        rest = await ask("bills", state="al", cursor=page["next_cursor"])
        assert (len(page["items"]), len(rest["items"])) == (10, 3)
        [ben] = (await ask("legislators", q="pena", active=True))["items"]
        assert (await ask("legislator", slug=ben["slug"]))["display_name"] == "Ben Peña"
        [listed] = (await ask("votes", state="AL", bill="HB 1"))["items"]
        roll = await ask("vote", vote_id=bill["roll_calls"][0]["id"])
        assert roll["id"] == listed["id"]
        assert {each["name"]: each["option"] for each in roll["votes"]} == vote.options
        assert [each["option"] for each in (await ask("legislator_votes", slug=ben["slug"]))["items"]] == ["excused"]
        hearings = await ask("hearings", state="AL")
        assert (hearings["items"], hearings["notes"][0][:39]) == ([], "No source gives the hearings of Alabama")
        moved = await ask("moved", since="2026-02-01", until="2026-02-28")
        assert [(each["identifier"], each["sponsor_name"]) for each in moved["items"]] == [("HB 1", "Ada Quill")]
        [alabama] = (await ask("coverage", state="AL"))["items"]
        assert alabama["bills"] == 13
        assert used == {tool.name for tool in (await client.list_tools()).tools}

        for tool, arguments, said in (
            ("bill", {"bill_id": 999}, "There is no bill 999"),
            ("bill", {}, "bill_id: It is missing"),
            ("legislator", {"slug": "../changes"}, "slash"),
            ("search", {"q": "rent", "sate": "AL"}, "sate"),
            ("search", {"q": "rent", "state": "ZZ"}, "ZZ"),
            ("watchlist", {}, "no such tool"),
        ):
            result = await client.call_tool(tool, arguments)
            assert (result.is_error, said in result.content[0].text) == (True, True), result.content

    async def main():
        command = StdioServerParameters(
            command=sys.executable, args=["-m", "hopper", "mcp"], env=os.environ | hopper.env
        )
        async with Client(command) as client:
            await converse(client)

    asyncio.run(main())
