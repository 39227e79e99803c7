# South Dakota
time_zone: America/Chicago

chambers:
  upper:
    name: Senate
    office: South Dakota State Senate
    member: Senator
    presiding: [President, Lieutenant Governor, President Pro Tempore]
    seats:
      1: [1..35]
  lower:
    name: House
    office: South Dakota State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [26A, 28A, 26B, 28B]
      2: [1..25, 27, 29..35]

wordings:
  # A veto for errors of style and form is lifted by a majority that accepts the corrections.
  - CONDITIONALLY_VETOED: ['vetoed for style and form', 'style and form veto(?! ... (?:passed|failed))']
  - ENACTED: ['^certified by the governor', '^governor certified']
  # The lines of the votes on a veto do not name their chamber.
  - VETO_OVERRIDDEN by legislature: ['^delivered veto override to']
  - PASSED: ['^(?:house of representatives|senate) (?:adopt|concurred in) resolution (?:as amended )?passed']
  - FAILED: ['^(?:house of representatives|senate) (?:adopt|concurred in) resolution (?:as amended )?failed']
  - OTHER: ['^(?:house of representatives|senate) reconsidered failed']
  - RECONSIDERED: ['^(?:house of representatives|senate) reconsidered passed']
  - CONCURRED: ['^(?:house of representatives|senate) concurred in amendment passed']
  - DISAGREED: ['^(?:house of representatives|senate) (?:failed to concur|concurred in amendment failed)']
  # Committees kill bills by tabling them, or by deferring them to a day after the last.
  - FAILED: ['tabled passed', 'deferred to the # legislative day passed']
  - OTHER: ['deferred to the # legislative day failed']

committees:
  # The motion's result and the journal's page follow the name.
  referrals: ['^(?!.*, failed\b).*?referred to (.+?)(?: ?, passed\b| [hs]\.j\. |$)']

sessions:
  known:
    2009: {year: 2009, convenes: 2009-01-13, adjourns: 2009-03-30}
    2010: {year: 2010, convenes: 2010-01-12, adjourns: 2010-03-29}
    2011: {year: 2011, convenes: 2011-01-11, adjourns: 2011-03-28}
    2011s: {year: 2011, special: 1, convenes: 2011-10-24, adjourns: 2011-10-25}
    2012: {year: 2012, convenes: 2012-01-10, adjourns: 2012-03-19}
    2013: {year: 2013, convenes: 2013-01-08, adjourns: 2013-03-25}
    2014: {year: 2014, convenes: 2014-01-14, adjourns: 2014-03-31}
    2015: {year: 2015, convenes: 2015-01-13, adjourns: 2015-03-30}
    2016: {year: 2016, convenes: 2016-01-12, adjourns: 2016-03-29}
    2017: {year: 2017, convenes: 2017-01-10, adjourns: 2017-03-27}
    2017s: {year: 2017, special: 1, convenes: 2017-06-12, adjourns: 2017-06-12}
    2018: {year: 2018, convenes: 2018-01-09, adjourns: 2018-03-26}
    2018s: {year: 2018, special: 1, convenes: 2018-09-12, adjourns: 2018-09-12}
    2019: {year: 2019, convenes: 2019-01-08, adjourns: 2019-03-29}
    2020: {year: 2020, convenes: 2020-01-14, adjourns: 2020-03-30}
    2020s: {year: 2020, special: 1, convenes: 2020-10-05, adjourns: 2020-11-05}
    2021: {year: 2021, convenes: 2021-01-12, adjourns: 2021-03-29}
    2021i: {year: 2021, special: 2, convenes: 2021-11-08, adjourns: 2021-11-11}
    2021r: {year: 2021, special: 1, convenes: 2021-11-09, adjourns: 2021-11-09}
    2022: {year: 2022, convenes: 2022-01-11, adjourns: 2022-03-28}
    2023: {year: 2023, convenes: 2023-01-10, adjourns: 2023-03-27}
    2024: {year: 2024, convenes: 2024-01-09, adjourns: 2024-03-25}
    2025: {year: 2025, convenes: 2025-01-14, adjourns: 2025-03-31}
    2025s: {year: 2025, special: 1, convenes: 2025-09-03, adjourns: 2025-09-10}
    2026: {year: 2026, convenes: 2026-01-13, adjourns: 2026-03-30}
