"""A constructed Congress whose votes can be counted by hand. Odd members are Democrats."""

from tests.builders import billstatus, roster, write
from tests.fakes.chambers import MEMBERS, Roll, files, member

WORDS = {"y": "Yea", "n": "Nay", "p": "Present", "-": "Not Voting"}


def house(number, cast, day, **fields):
    """A letter for each of members 1 to 6, or a space for one who is not on the roll."""
    words = {seat: WORDS[letter] for seat, letter in enumerate(cast, 1) if letter != " "}
    return Roll("h", number, words, day, **fields)


ROLLS = (
    # Member 6 is sworn in only in March, and member 5 leaves at the end of June.
    house(1, "ppppp-", "2025-01-03", measure="QUORUM", question="Call by States"),
    house(2, "ynyny ", "2025-02-04", question="On Motion to Recommit"),
    house(3, "nyyyny", "2025-03-05"),
    house(4, "yyy-yy", "2025-03-05", measure="H R 2"),
    house(5, "-nyy n", "2025-07-07", measure="H R 3", required="2/3", result="Failed"),
    Roll("s", 3, "ynyn", "2025-07-08", measure="H.R. 1", result="Bill Passed", tie_breaker="Yea"),
)


def load_votes(hopper):
    members = [*MEMBERS, member(5, end="2025-06-30"), member(6, start="2025-03-01")]
    short = house(6, "yyyy y", "2025-07-09", measure="H R 2", question="On Agreeing")
    content = files(*ROLLS) | {
        "roll006.xml": short.xml().replace(b"<yea-total>5", b"<yea-total>6"),
        "roster.json": roster(members),
        "1.xml": billstatus(1, title="Harbor Act"),
    }
    hopper.load(write(hopper.home / "votes", content))
    return hopper


def slug(hopper, number):
    return hopper.one("SELECT slug FROM people WHERE display_name = %s", f"Sample Member{number}")


def vote_id(hopper, number, chamber="lower"):
    return hopper.one("SELECT id FROM roll_calls WHERE (chamber, number) = (%s, %s)", chamber, number)
