# Florida
time_zone: America/New_York

chambers:
  upper:
    name: Senate
    office: Florida State Senate
    member: Senator
    presiding: [President, President Pro Tempore]
    seats:
      1: [1..40]
  lower:
    name: House
    office: Florida State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..120]

bills:
  prefixes: {H: HB, S: SB}
  kinds: {HM: concurrent resolution, SM: concurrent resolution}
  committees_are_listed_first: true

procedure:
  law_numbers: {'chapter no\.? (\d{4}-\d+)': 'Chapter {}'}

wordings:
  # The chamber takes up the companion, and its own bill ends on the table.
  - FAILED: ['^laid on table (?:companion|referred to)', '^died']
  - ENROLLED: ['^ordered (?:engrossed then )?enrolled']
  - CONCURRED: ['^concurred in (?:# )?amendment(?! ... as amended)']
  - INTRODUCED: ['^first reading original filed version']
  - OTHER:
      - '^veto message'
      - '^substituted'
      - '^bill referred to house calendar'
      # Each committee's substitute is read anew, often when the next committee already has it.
      - '^first reading (?:committee substitute|engrossed)'
      - '^committee substitute ... read first time'
      # Withdrawn from a committee, it goes to the floor.
      - '^withdrawn from (?!(?:further )?consideration)\w+'
  - FILED: ['^signed by officers and filed with secretary of state']
  - WITHDRAWN: ['^withdrawn (?:prior to introduced|from further consideration)', '^filed in error']

committees:
  # A bill is referred to all its committees at once, and is in one at a time. The House gives each a line of its own,
  # which names none here, since "Now in" follows.
  referrals: ['^now in (.+?)(?: -[HS]J \d+)?$', '^referred to [^;]*committee(?: -HJ \d+)?$()']

sessions:
  special: '{year} Special Session {letter}'
  first_special_letter: A
  known:
    2011: {year: 2011, convenes: 2011-03-08, adjourns: 2011-05-06}
    2012: {year: 2012, convenes: 2012-01-10, adjourns: 2012-03-09}
    2012B:
      {year: 2012, special: 1, convenes: 2012-03-14, adjourns: 2012-03-28, title: 2012 Extraordinary Apportionment Session}
    2013: {year: 2013, convenes: 2013-03-05, adjourns: 2013-05-03}
    2014: {year: 2014, convenes: 2014-03-03, adjourns: 2014-05-05}
    2014A: {year: 2014, special: 1, convenes: 2014-08-07, adjourns: 2014-08-15}
    2015: {year: 2015, convenes: 2015-03-03, adjourns: 2015-05-01}
    2015A: {year: 2015, special: 1, convenes: 2015-06-01, adjourns: 2015-06-20}
    2015B: {year: 2015, special: 2, convenes: 2015-08-10, adjourns: 2015-08-21}
    2015C: {year: 2015, special: 3, convenes: 2015-10-19, adjourns: 2015-11-06}
    2016: {year: 2016, convenes: 2016-01-12, adjourns: 2016-03-11}
    2017: {year: 2017, convenes: 2017-03-07, adjourns: 2017-05-08}
    2017A: {year: 2017, special: 1, convenes: 2017-06-07, adjourns: 2017-06-09}
    2018: {year: 2018, convenes: 2018-01-09, adjourns: 2018-03-11}
    2019: {year: 2019, convenes: 2019-03-05, adjourns: 2019-05-03}
    2020: {year: 2020, convenes: 2020-01-14, adjourns: 2020-03-19}
    2021: {year: 2021, convenes: 2021-03-02, adjourns: 2021-04-30}
    2021A: {year: 2021, special: 1, convenes: 2021-05-12, adjourns: 2021-05-17}
    2021B: {year: 2021, special: 2, convenes: 2021-11-15, adjourns: 2021-11-19}
    2022: {year: 2022, convenes: 2022-01-11, adjourns: 2022-03-14}
    2022C: {year: 2022, special: 1, convenes: 2022-04-19, adjourns: 2022-04-22}
    2022D: {year: 2022, special: 2, convenes: 2022-05-23, adjourns: 2022-05-27}
    2022A: {year: 2022, special: 3, convenes: 2022-12-12, adjourns: 2022-12-16}
    2023: {year: 2023, convenes: 2023-03-07, adjourns: 2023-05-05}
    2023B: {year: 2023, special: 1, convenes: 2023-02-06, adjourns: 2023-02-10}
    2023C: {year: 2023, special: 2, convenes: 2023-11-06, adjourns: 2023-11-09}
    2024: {year: 2024, convenes: 2024-01-09, adjourns: 2024-03-08}
    2025: {year: 2025, convenes: 2025-03-04, adjourns: 2025-06-16}
    2025A: {year: 2025, special: 1, convenes: 2025-01-27, adjourns: 2025-01-27}
    2025B: {year: 2025, special: 2, convenes: 2025-01-27, adjourns: 2025-01-28}
    2025C: {year: 2025, special: 3, convenes: 2025-02-11, adjourns: 2025-02-13}
    2026: {year: 2026, convenes: 2026-01-13, adjourns: 2026-03-13}
    2026D: {year: 2026, special: 1, convenes: 2026-04-28, adjourns: 2026-05-01}
    2026E: {year: 2026, special: 2, convenes: 2026-05-12, adjourns: 2026-05-29}
    2026F: {year: 2026, special: 3, convenes: 2026-06-01, adjourns: 2026-06-05}
    2027: {year: 2027, convenes: 2027-03-02, adjourns: 2027-04-30}
