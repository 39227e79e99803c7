# Alabama
time_zone: America/Chicago

chambers:
  upper:
    name: Senate
    office: Alabama State Senate
    member: Senator
    presiding: [President, Lieutenant Governor, President Pro Tempore]
    seats:
      1: [1..35]
  lower:
    name: House
    office: Alabama State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..105]

procedure:
  laws: [bill, joint resolution]
  law_numbers: {'\b(\d{4}-\d+)\b': 'Act {}'}

wordings:
  # Under this rule a chamber adopts a resolution of praise or sympathy without a vote.
  - PASSED: ['^joint rule #']
  - CONFERENCE_ADOPTED: ['concur in and adopt conference committee reported adopted']
  - CONCURRED: ['concur in and adopt (?!conference)(?:.* )?adopted']
  - ENROLLED: ['^signature requested', '^passed second house']
  - CHAPTERED: ['^assigned act no']
  # Until the budgets pass, a bill needs a budget isolation resolution to be taken up at all.
  - OTHER: ['^bir']
  # So the clerks have spelt it.
  - POCKET_VETOED: ['^pocket vote']
  - RECALLED: ['executive amendment offered']
  - VETO_OVERRIDDEN: ['veto ... notwithstanding ... adopted']

committees:
  referrals: ['^re-referred to committee in .* \((.+)\)$']

sessions:
  known:
    2023rs: {year: 2023, convenes: 2023-03-07, adjourns: 2023-06-08}
    2023s1: {year: 2023, special: 1, convenes: 2023-03-08, adjourns: 2023-03-14}
    2023s2: {year: 2023, special: 2, convenes: 2023-03-08, adjourns: 2023-03-14}
    2024rs: {year: 2024, convenes: 2024-02-06, adjourns: 2024-05-24}
    2025rs: {year: 2025, convenes: 2025-02-04, adjourns: 2025-05-15}
    2026rs: {year: 2026, convenes: 2026-01-13, adjourns: 2026-04-02}
