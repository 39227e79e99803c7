"""The limits and weights of legislators' scores that the site's page of methods states too."""

FEWEST_SHARED_BILLS = 10
FEWEST_MEMBERS = 8
#: A bill that nearly everyone signs, such as a tribute, tells only who was in the room.
MOST_SIGNERS = 0.75
ROUNDS = 4

FEWEST_CONTESTED = 20
#: A vote is contested if at least this share of the yeas and nays were on the smaller side.
SMALLEST_LOSING_SHARE = 0.025

FEWEST_LED = 3
#: Early in a term, the first law would be worth a quarter of all the chamber's credit.
FEWEST_AT_A_STAGE = 10
FEWEST_SIGNED = 10
FEWEST_SCORED = 3
COSPONSOR_WEIGHT = 0.5

FEWEST_OTHER_RECIPIENTS = 2
FEWEST_PACS = 3
FEWEST_IN_PARTY = 10
