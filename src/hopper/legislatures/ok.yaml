# Oklahoma
time_zone: America/Chicago

chambers:
  upper:
    name: Senate
    office: Oklahoma State Senate
    member: Senator
    presiding: [President Pro Tempore, President, Lieutenant Governor]
    seats:
      1: [1..48]
  lower:
    name: House
    office: Oklahoma State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..101]

bills:
  # The suffix of a special session, as in `HB1001XX`.
  respellings: {'X+$': ''}

procedure:
  laws: [bill, joint resolution]

wordings:
  # A bill is stripped of its title or enacting clause so that it must come back, and lives on.
  - OTHER: ['^(?:title|enacting clause) (?:stricken|restored)', '^(?:special election|emergency) (?:passed|failed)']
  # The vote on the bill follows the one on a joint committee's report.
  - OTHER: ['^jcr adopted']
  - SENT_ON: ['^engrossed measure signed returned to']
  - RECONSIDERED: ['advancement rescinded', '^fourth reading ... rescinded']
  - ENROLLED: ['^referred for enrollment']
  - ATTESTED: ['^enrolled (?:measure )?(?:signed|to)', '^signed returned to']
  - CONCURRED: ['^(?:has|sas|house amendment|senate amendment) (?:read )?adopted']
  - DISAGREED: ['^(?:has|sas|house amendment|senate amendment) rejected', '^conference granted']
  - RETURNED_AMENDED: ['^(?:has|sas|house amendment|senate amendment) (?:read|received)$']
  - FAILED: ['^failed in committee']

sessions:
  known:
    2011-2012: {year: 2011, until: 2012, convenes: 2011-02-07, adjourns: 2012-05-25}
    2012SS1: {year: 2012, special: 1, convenes: 2012-06-01, adjourns: 2012-06-02}
    2013-2014: {year: 2013, until: 2014, convenes: 2013-02-04, adjourns: 2014-05-24}
    2013SS1: {year: 2013, special: 1, convenes: 2013-09-02, adjourns: 2013-09-09}
    2015-2016: {year: 2015, until: 2016, convenes: 2015-02-02, adjourns: 2016-05-27}
    2017-2018: {year: 2017, until: 2018, convenes: 2017-02-06, adjourns: 2018-05-31}
    2017SS1: {year: 2017, special: 1, convenes: 2017-09-25, adjourns: 2017-11-17}
    2017SS2: {year: 2017, until: 2018, special: 2, convenes: 2017-12-18, adjourns: 2018-04-19}
    2019-2020: {year: 2019, until: 2020, convenes: 2019-01-08}
    2020: {year: 2020}
    2020SS1: {year: 2020, special: 1, convenes: 2020-04-06, adjourns: 2020-05-22}
    2021: {year: 2021, convenes: 2021-02-01, adjourns: 2021-05-27}
    2021SS1: {year: 2021, special: 1, convenes: 2021-11-15, adjourns: 2021-11-26}
    2022: {year: 2022, convenes: 2022-02-07, adjourns: 2022-05-27}
    2022SS2: {year: 2022, special: 1, nth: 2, convenes: 2022-05-18, adjourns: 2022-05-29}
    2022SS3: {year: 2022, special: 2, nth: 3, convenes: 2022-06-13, adjourns: 2022-06-16}
    2023: {year: 2023, convenes: 2023-02-06, adjourns: 2023-05-26}
    2023S1: {year: 2023, special: 1, convenes: 2023-05-17, adjourns: 2023-07-31}
    2023S2: {year: 2023, special: 2, convenes: 2023-10-03, adjourns: 2023-10-04}
    2024: {year: 2024, convenes: 2024-02-05, adjourns: 2024-05-31}
    2024S3: {year: 2024, special: 1, nth: 3, convenes: 2024-01-29, adjourns: 2024-01-30}
    2024S4: {year: 2024, special: 2, nth: 4, convenes: 2024-06-12, adjourns: 2024-06-21}
    2025: {year: 2025, convenes: 2025-02-03, adjourns: 2025-05-30}
    2026: {year: 2026, convenes: 2026-02-02, adjourns: 2026-05-29}
    2027: {year: 2027, convenes: 2027-02-02, adjourns: 2027-05-29}
