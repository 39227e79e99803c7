# New Mexico
time_zone: America/Denver

chambers:
  upper:
    name: Senate
    office: New Mexico State Senate
    member: Senator
    presiding: [President, Lieutenant Governor, President Pro Tempore]
    seats:
      1: [1..42]
  lower:
    name: House
    office: New Mexico State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..70]

wordings:
  - OTHER: ['^withdrawn (?:from|printed|on the speakers table)', '^tabled in']
  - FAILED: ['^tabled indefinitely']
  - INTRODUCED: ['^sent to (?:house|senate) pre file']
  - REFERRED: ['^sent to \w+ (?:.* )?referrals']
  - PASSED: ['^passed (?:in the )?(?:house|senate)']
  - CONCURRED: ['^(?:house|senate) (?:has )?concurred', '^concurred']
  - CONFERENCE_ADOPTED: ['^(?:house|senate) reported adopted']
  - SIGNED: ['^signed(?: by governor| chapter|$)']
  - ENROLLED: ['^signed by (?:one or both houses|officers)']

committees:
  # Of several that a line names, the first has the bill.
  referrals: ['^(?:sent|referred) to ((?:house|senate) .+? committee)(?: & |$)']

texts:
  struck_in_brackets: true

sessions:
  known:
    2011: {year: 2011, convenes: 2011-01-18, adjourns: 2011-03-19}
    2011S: {year: 2011, special: 1, convenes: 2011-09-15, adjourns: 2011-09-23}
    2012: {year: 2012, convenes: 2012-01-17, adjourns: 2012-02-16}
    2013: {year: 2013, convenes: 2013-01-15, adjourns: 2013-03-16}
    2014: {year: 2014, convenes: 2014-01-21, adjourns: 2014-02-20}
    2015: {year: 2015, convenes: 2015-01-20, adjourns: 2015-03-21}
    2015S: {year: 2015, special: 1, convenes: 2015-06-08, adjourns: 2015-06-08}
    2016: {year: 2016, convenes: 2016-01-19, adjourns: 2016-02-18}
    2016S: {year: 2016, special: 1, nth: 2, convenes: 2016-09-30, adjourns: 2016-10-01}
    2017: {year: 2017}
    2017S: {year: 2017, special: 1, convenes: 2017-05-24, adjourns: 2017-05-30}
    2018: {year: 2018, convenes: 2018-01-15, adjourns: 2018-03-16}
    2019: {year: 2019, convenes: 2019-01-15, adjourns: 2019-03-16}
    2020: {year: 2020, convenes: 2020-01-21, adjourns: 2020-02-20}
    2020S: {year: 2020, special: 1, convenes: 2020-06-18, adjourns: 2020-06-22}
    2020S2: {year: 2020, special: 2, convenes: 2020-11-24, adjourns: 2020-11-24}
    2021: {year: 2021, convenes: 2021-01-19, adjourns: 2021-03-20}
    2021S: {year: 2021, special: 1, convenes: 2021-03-30, adjourns: 2021-03-31}
    2021S2: {year: 2021, special: 2, convenes: 2021-12-06, adjourns: 2021-12-17}
    2022: {year: 2022, convenes: 2022-01-18, adjourns: 2022-02-17}
    2022S3: {year: 2022, special: 1, nth: 3, convenes: 2022-04-05, adjourns: 2022-04-05}
    2023: {year: 2023, convenes: 2023-01-17, adjourns: 2023-03-18}
    2024: {year: 2024, convenes: 2024-01-16, adjourns: 2024-02-15}
    2024S1: {year: 2024, special: 1, convenes: 2024-07-18, adjourns: 2024-07-26}
    2025: {year: 2025, convenes: 2025-01-21, adjourns: 2025-03-22}
    2025S1: {year: 2025, special: 1, convenes: 2025-10-01, adjourns: 2025-10-10}
    2025S2: {year: 2025, special: 2, convenes: 2025-11-10, adjourns: 2025-11-17}
    2026: {year: 2026, convenes: 2026-01-20, adjourns: 2026-02-19}
