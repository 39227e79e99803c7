# Washington
time_zone: America/Los_Angeles

chambers:
  upper:
    name: Senate
    office: Washington State Senate
    member: Senator
    presiding: [President, Lieutenant Governor, President Pro Tempore]
    seats:
      1: [1..49]
  lower:
    name: House
    office: Washington State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      2: [1..49]

bills:
  # A governor's appointment, which only the Senate acts on.
  kinds: {SGA: resolution}
  # A bill keeps its number when it is engrossed (E) or has a substitute (S).
  prefixes: {
    EHB: HB, SHB: HB, ESHB: HB, EHJR: HJR, SHJR: HJR, ESHJR: HJR,
    EHJM: HJM, SHJM: HJM, ESHJM: HJM, EHCR: HCR, SHCR: HCR, ESHCR: HCR,
    ESB: SB, SSB: SB, ESSB: SB, ESJR: SJR, SSJR: SJR, ESSJR: SJR,
    ESJM: SJM, SSJM: SJM, ESSJM: SJM, ESCR: SCR, SSCR: SCR, ESSCR: SCR}

procedure:
  law_numbers:
    'chapter (\d+), (\d{4}) laws': Chapter {}, Laws of {}
    'chapter (\d+)': Chapter {}

wordings:
  # Bills carry over to the second year, but must pass their own chamber again.
  - OTHER: ['^by resolution reintroduced']
  # The vote on the bill as the conference left it has a line of its own.
  - OTHER: ['^conference committee reported adopted', '^bill as amended violated']
  - REFERRED: ['^(?:passed|returned) to rules committee']
  - PASSED: ['^confirmed']

committees:
  referrals: ['^(?:passed|returned|referred) to (rules)\b']

sessions:
  known:
    2009-2010: {year: 2009, until: 2010, convenes: 2009-01-12, adjourns: 2010-03-11}
    2011-2012: {year: 2011, until: 2012, convenes: 2011-01-10, adjourns: 2012-03-08}
    2013-2014: {year: 2013, until: 2014, convenes: 2013-01-14, adjourns: 2014-03-14}
    2015-2016: {year: 2015, until: 2016, convenes: 2015-01-12, adjourns: 2016-03-10}
    2017-2018: {year: 2017, until: 2018, convenes: 2017-01-09, adjourns: 2018-03-08}
    2019-2020: {year: 2019, until: 2020, convenes: 2019-01-14, adjourns: 2020-03-12}
    2021-2022: {year: 2021, until: 2022, convenes: 2021-01-11, adjourns: 2022-03-10}
    2023-2024: {year: 2023, until: 2024, convenes: 2023-01-09, adjourns: 2024-03-07}
    2025-2026: {year: 2025, until: 2026, convenes: 2025-01-13, adjourns: 2026-03-12}
