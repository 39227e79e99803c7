# Rhode Island
time_zone: America/New_York

chambers:
  upper:
    name: Senate
    office: Rhode Island State Senate
    member: Senator
    presiding: [President, President Pro Tempore]
    seats:
      1: [1..38]
  lower:
    name: House
    office: Rhode Island State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..75]

bills:
  prefixes: {H: HB, S: SB}

procedure:
  laws: [bill, joint resolution]

wordings:
  # Committees say this of nearly every bill at its first hearing, and then pass many of them.
  - OTHER: ['held for further study']
  - RECONSIDERED: ['^(?:house|senate) voted to reconsider']
  - REFERRED: ['^committee transferred to']

sessions:
  known:
    2012: {year: 2012, convenes: 2012-01-03, adjourns: 2012-06-13}
    2013: {year: 2013, convenes: 2013-01-01, adjourns: 2013-07-03}
    2014: {year: 2014, convenes: 2014-01-07, adjourns: 2014-06-21}
    2015: {year: 2015, convenes: 2015-01-06, adjourns: 2015-06-25}
    2016: {year: 2016, convenes: 2016-01-05, adjourns: 2016-06-18}
    2017: {year: 2017, convenes: 2017-01-03, adjourns: 2017-06-30}
    2018: {year: 2018, convenes: 2018-01-02, adjourns: 2018-06-25}
    2019: {year: 2019, convenes: 2019-01-01, adjourns: 2019-06-30}
    2020: {year: 2020, convenes: 2020-01-07, adjourns: 2020-08-30}
    2021: {year: 2021, convenes: 2021-01-05, adjourns: 2021-07-01}
    2022: {year: 2022, convenes: 2022-01-04, adjourns: 2022-06-30}
    2023: {year: 2023, convenes: 2023-01-03, adjourns: 2023-06-30}
    2024: {year: 2024, convenes: 2024-01-02, adjourns: 2024-06-30}
    2025: {year: 2025, convenes: 2025-01-02, adjourns: 2025-06-30}
    2026: {year: 2026, convenes: 2026-01-02, adjourns: 2026-06-30}
