# Nebraska
time_zone: America/Chicago

chambers:
  legislature:
    name: Legislature
    office: Nebraska State Legislature
    member: Senator
    presiding: [President, Speaker, Lieutenant Governor]
    seats:
      1: [1..49]

wordings:
  - VETO_OVERRIDDEN: ['^passed notwithstanding (?:the )?objections']
  - ITEM_OVERRIDDEN: ['^passed notwithstanding line item']
  - ITEM_VETOED: ['^returned by governor with line item']
  - OTHER: ['^failed to advance', '^enrollment and review', '^provisions portions']

sessions:
  regular: '{number} Legislature'
  special: '{number} Legislature, {nth} Special Session'
  numbering: {number: 109, year: 2025}
  known:
    102: {year: 2011, until: 2012, convenes: 2011-01-05, adjourns: 2012-04-18}
    102S1: {year: 2011, special: 1, convenes: 2011-11-01, adjourns: 2011-11-22}
    103: {year: 2013, until: 2014, convenes: 2013-01-08, adjourns: 2014-05-30}
    104: {year: 2015, until: 2016, convenes: 2015-01-07, adjourns: 2016-12-31}
    105: {year: 2017, until: 2018, convenes: 2017-01-04, adjourns: 2018-12-31}
    106: {year: 2019, until: 2020, convenes: 2019-01-09, adjourns: 2020-12-31}
    107: {year: 2021, until: 2022, convenes: 2022-01-05, adjourns: 2022-04-20}
    107S1: {year: 2021, until: 2022, special: 1, convenes: 2021-09-13, adjourns: 2022-09-14}
    108: {year: 2023, until: 2024, convenes: 2023-01-04, adjourns: 2024-04-19}
    108S1: {year: 2024, special: 1, convenes: 2024-07-25, adjourns: 2024-07-31}
    109: {year: 2025, until: 2026, convenes: 2025-01-08, adjourns: 2026-04-19}
