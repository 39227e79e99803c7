# Indiana
time_zone: America/Indiana/Indianapolis

chambers:
  upper:
    name: Senate
    office: Indiana State Senate
    member: Senator
    presiding: [President, Lieutenant Governor, President Pro Tempore]
    seats:
      1: [1..50]
  lower:
    name: House
    office: Indiana State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..100]

bills:
  # An enrolled act keeps its bill's number.
  prefixes: {HJ: HJR, SJ: SJR, HC: HCR, SC: SCR, HEA: HB, SEA: SB, EHB: HB, ESB: SB}

procedure:
  law_numbers: {'public law (\d+)': 'Public Law {}'}

wordings:
  - CHAPTERED: ['^public law #']
  - CONCURRED: ['^(?:house|senate) concurred (?:in|with)', '^concurrence ... (?:passed|adopted)']
  - DISAGREED: ['^(?:house|senate) dissented', '^concurrence (?:defeated|failed)']
  - SENT_ON: ['^referred to the (?:house|senate)$']
  - ENROLLED: ['^returned to the (?:house|senate) without amendment']
  - CONFERENCE_ADOPTED: ['conference committee reported # adopted by the (?:house|senate)']
  - OTHER: ['^motion to (?:concur|dissent)', '^dissent rescinded', '^(?:house|senate) (?:advisors|sponsors?)']

texts:
  added_in_bold: true

sessions:
  known:
    2009: {year: 2009, convenes: 2009-01-07, adjourns: 2009-04-29}
    2010: {year: 2010, convenes: 2010-01-05, adjourns: 2010-03-12}
    2011: {year: 2011, convenes: 2011-01-05, adjourns: 2011-04-29}
    2012: {year: 2012, convenes: 2012-01-04, adjourns: 2012-03-14}
    2013: {year: 2013, convenes: 2013-01-07, adjourns: 2013-04-29}
    2014: {year: 2014, convenes: 2014-01-06, adjourns: 2014-03-14}
    2015: {year: 2015, convenes: 2015-01-06, adjourns: 2015-04-29}
    2016: {year: 2016, convenes: 2016-01-05, adjourns: 2016-03-10}
    2017: {year: 2017, convenes: 2017-01-03, adjourns: 2017-04-29}
    2018: {year: 2018, convenes: 2018-01-02, adjourns: 2018-03-14}
    2018ss1: {year: 2018, special: 1, convenes: 2018-05-14, adjourns: 2018-05-14}
    2019: {year: 2019, convenes: 2019-01-03, adjourns: 2019-04-24}
    2020: {year: 2020, convenes: 2020-01-06, adjourns: 2020-03-11}
    2021: {year: 2021, convenes: 2021-01-11, adjourns: 2021-04-29}
    2022: {year: 2022, convenes: 2022-01-04, adjourns: 2022-03-08}
    2022ss1: {year: 2022, special: 1, convenes: 2022-07-25, adjourns: 2022-08-14}
    2023: {year: 2023, convenes: 2023-01-10, adjourns: 2023-04-29}
    2024: {year: 2024, convenes: 2024-01-08, adjourns: 2024-03-14}
    2025: {year: 2025, convenes: 2025-01-09, adjourns: 2025-04-29}
    2026: {year: 2026, convenes: 2025-12-01, adjourns: 2026-02-27}
