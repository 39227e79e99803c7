# New York
time_zone: America/New_York

chambers:
  upper:
    name: Senate
    office: New York State Senate
    member: Senator
    presiding: [President, Temporary President, Lieutenant Governor]
    seats:
      1: [1..63]
  lower:
    name: Assembly
    office: New York State Assembly
    member: Assembly Member
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..150]

bills:
  prefixes: {HB: H, SB: S, AB: A}
  kinds:
    B: concurrent resolution
    C: concurrent resolution
    E: resolution
    J: resolution
    K: resolution
    R: resolution
  origins: {B: upper, J: upper, R: upper, C: lower, E: lower, K: lower}
  prints_are_lettered: true

procedure:
  substitution: '^substituted by ([A-Z] ?\d+)'

wordings:
  # A constitutional amendment is filed as a bill, and goes to the secretary of state and not to the governor.
  - ADOPTED: ['^delivered to secretary of state']
  # So it goes, in the second January, with all that has passed only its own chamber.
  - STARTS_OVER: ['^died in (?:senate|assembly)']
  # A bill that a committee holds, or declines to report, stays in that committee.
  - OTHER: ['^held for consideration', '^defeated in', '^substituted', '^approved memo']

committees:
  names: {Economic Development: 'Economic Development, Job Creation, Commerce and Industry'}

texts:
  struck_in_brackets: true

sessions:
  special: '{year} Extraordinary Session'
  known:
    2009-2010: {year: 2009, until: 2010, convenes: 2009-01-07, adjourns: 2010-12-31}
    2011-2012: {year: 2011, until: 2012, convenes: 2011-01-05, adjourns: 2012-12-31}
    2013-2014: {year: 2013, until: 2014, convenes: 2013-01-09, adjourns: 2014-12-31}
    2015-2016: {year: 2015, until: 2016, convenes: 2015-01-07, adjourns: 2016-12-31}
    2017-2018: {year: 2017, until: 2018, convenes: 2017-01-04, adjourns: 2018-12-31}
    2019-2020: {year: 2019, until: 2020, convenes: 2019-01-09, adjourns: 2020-01-08}
    2021-2022: {year: 2021, until: 2022, convenes: 2021-01-06, adjourns: 2022-06-10}
    2023-2024: {year: 2023, until: 2024, convenes: 2023-01-04, adjourns: 2024-06-06}
    2025-2026: {year: 2025, until: 2026, convenes: 2025-01-08, adjourns: 2026-12-31}
