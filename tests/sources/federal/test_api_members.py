"""Members from Congress.gov, against a fake that has the real one's traps."""

from tests.builders import roster, write
from tests.fakes.congress import member
from tests.fakes.server import Answer


def test_members_the_rosters_lack_get_their_details_once(hopper, congress, tmp_path):
    hopper("import", write(tmp_path / "roster.json", roster([1, 2])))
    congress.members[119] = [member(1), member(8, 2026, district=None, state="Wyoming"), member(9, end=2026)]
    congress.fail("/member/X000009", Answer("", 503), times=4)
    hopper("ingest", "federal", "congress-members", expect=1)
    for _ in range(2):
        hopper("ingest", "federal", "congress-members")
    assert [len(congress.asked_for(f"/member/X00000{number}")) for number in (1, 8, 9)] == [0, 1, 5]
    hopper("promote", "members")
    assert hopper.rows(
        "SELECT state, district, active, contact ->> 'phone' FROM entities_legislators "
        "JOIN people ON slug = people_slug WHERE bioguide_id > 'X000002' ORDER BY bioguide_id"
    ) == [("WY", "0", True, "202-555-0100"), ("CA", "9", False, "202-555-0100")]


def test_a_member_with_no_detail_is_no_failure(hopper, congress):
    congress.members[119] = [member(1)]
    congress.fail("/member/X000001", Answer({"error": "No such member. (DoesNotExist)"}, 500))
    hopper("ingest", "federal", "congress-members")
    assert hopper.column("SELECT format FROM member_staging") == ["api-member-list"]


def test_member_pages_may_be_short_and_may_skip_rows(hopper, congress, tmp_path):
    hopper("import", write(tmp_path / "roster.json", roster(range(1, 261))))
    congress.members[119] = [None, *map(member, range(1, 261))]
    congress.unstable = lambda asked: asked.get("limit") == "250"
    hopper("ingest", "federal", "congress-members")
    assert hopper.count("member_staging WHERE format = 'api-member-list'") == 260


def test_a_past_congress_does_not_move_a_sitting_member(hopper, congress):
    congress.members = {119: [member(1, 2021, district=18)], 117: [member(1, 2021, district=19), member(2, 2021, 2023)]}
    hopper("ingest", "federal", "congress-members", "--congress", 117)
    hopper("promote", "members")
    assert hopper.rows("SELECT district, active FROM entities_legislators ORDER BY 1") == [("18", True), ("2", False)]
