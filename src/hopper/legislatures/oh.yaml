# Ohio
time_zone: America/New_York

chambers:
  upper:
    name: Senate
    office: Ohio State Senate
    member: Senator
    presiding: [President, President Pro Tempore]
    seats:
      1: [1..33]
  lower:
    name: House
    office: Ohio State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..99]

wordings:
  - EFFECTIVE: ['^effective #$']
  - EFFECTIVE_THAT_DAY: ['^effective']
  - OTHER: ['^(?:the )?question being']

sessions:
  regular: '{number} General Assembly'
  special: '{number} General Assembly, {nth} Special Session'
  numbering: {number: 136, year: 2025}
  known:
    131: {year: 2015, until: 2016, convenes: 2015-01-05, adjourns: 2016-12-31}
    132: {year: 2017, until: 2018, convenes: 2017-01-02, adjourns: 2018-12-31}
    133: {year: 2019, until: 2020, convenes: 2019-01-07, adjourns: 2020-12-31}
    134: {year: 2021, until: 2022, convenes: 2021-01-04, adjourns: 2022-12-31}
    135: {year: 2023, until: 2024, convenes: 2023-01-02, adjourns: 2024-12-31}
    135S1: {year: 2024, special: 1, convenes: 2024-05-28, adjourns: 2024-06-12}
    136: {year: 2025, until: 2026, convenes: 2025-01-06, adjourns: 2026-12-31}
