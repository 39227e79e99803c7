# How bills are scored. To use your own, copy this file, give it a new version, and name it in PRISM_SCORE_RUBRIC.
version: hopper-1

guidance: |
  Write the summary as a nonpartisan legislative analyst would: what the bill changes, for whom, and when.
  Do not praise, criticise or predict, and do not repeat a slogan or a persuasive title as fact.

  The score places the policy on the liberal-conservative scale of present-day US politics. It says nothing of
  merit: neither end is better. Judge what the provisions do, not their tone, their stated aims or who may support
  them. A change and its exact reverse get scores of the same size and opposite sign.

  Size of the score: up to 19, slight or balanced; 20 to 59, a clear but limited change; 60 to 100, a large change.
  Use 0 where provisions pull equally both ways. Use null where the bill has no lean, as with namings,
  commemorations, technical corrections and routine administration, or where it says too little to tell.

# Each is put as its supporters would put it.
dimensions:
  taxes and spending:
    liberal: funds public services, or asks more of those with higher incomes
    conservative: lowers taxes, or restrains spending and debt
  regulation:
    liberal: strengthens protections for consumers, workers or the environment
    conservative: lightens rules on enterprise, property or energy production
  social provision:
    liberal: widens public benefits, health coverage or public schooling
    conservative: widens private choice, work incentives or school choice
  rights and values:
    liberal: widens abortion access, anti-discrimination law or gun safety rules
    conservative: widens protection of unborn life, religious liberty or gun rights
  justice:
    liberal: stresses rehabilitation, defendants' rights or police accountability
    conservative: stresses deterrence, victims' rights or support for police
  immigration:
    liberal: widens legal status or humanitarian protection
    conservative: strengthens border security or enforcement
  elections:
    liberal: widens access to the ballot, or limits money in campaigns
    conservative: strengthens verification of the ballot, or protects campaign speech
  security:
    liberal: favours diplomacy, aid or international cooperation
    conservative: favours military strength or national sovereignty

# A score is published only with at least this many quotes that were found in the bill.
quotes_needed: 1

# Each band runs from the end of the one before, up to and including this score.
bands:
  strongly liberal: -60
  leans liberal: -20
  centrist: 19
  leans conservative: 59
  strongly conservative: 100

policy_actions:
  - creates a program
  - ends a program
  - raises spending
  - lowers spending
  - raises a tax or fee
  - lowers a tax or fee
  - adds a requirement
  - removes a requirement
  - raises a penalty
  - lowers a penalty
  - widens eligibility
  - narrows eligibility
  - restructures government
  - orders a study or report
  - states a position

special_flags:
  - appropriation
  - ceremonial
  - constitutional amendment
  - emergency
  - local or private
  - preemption
  - sunset
  - technical
