# Connecticut
time_zone: America/New_York

chambers:
  upper:
    name: Senate
    office: Connecticut State Senate
    member: Senator
    presiding: [President, Lieutenant Governor, President Pro Tempore]
    seats:
      1: [1..36]
  lower:
    name: House
    office: Connecticut State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..151]

bills:
  prefixes: {HJR: HJ, SJR: SJ}

procedure:
  law_numbers:
    'public act (\d+-\d+)': Public Act {}
    'special act (\d+-\d+)': Special Act {}

wordings:
  # An act is numbered, and goes through the secretary of the state, before the governor sees it.
  - NUMBERED: ['^(?:public|special) act #']
  - ENROLLED: ['^transmitted to (?:the )?secretary of (?:the )?state', '^(?:on consent calendar )?in concurrence$']
  # The second chamber adopts the first's amendments anew.
  - CONCURRED: ['^(?:senate adopted (?:ho|house)|house adopted senate) amendment']
  - OTHER: ['^(?:senate|house) rejected', 'potential disagreeing']
  - VETO_OVERRIDDEN: ['^(?:senate |house )?repassed']

committees:
  are_joint: true

texts:
  struck_in_brackets: true

sessions:
  known:
    2011: {year: 2011, convenes: 2011-01-05, adjourns: 2011-06-08}
    2012: {year: 2012, convenes: 2012-02-08, adjourns: 2012-05-09}
    2013: {year: 2013, convenes: 2013-01-09, adjourns: 2013-06-05}
    2014: {year: 2014, convenes: 2014-02-05, adjourns: 2014-05-07}
    2015: {year: 2015, convenes: 2015-01-07, adjourns: 2015-06-03}
    2016: {year: 2016, convenes: 2016-02-03, adjourns: 2016-05-04}
    2017: {year: 2017, convenes: 2017-01-04, adjourns: 2017-06-07}
    2018: {year: 2018, convenes: 2018-02-07, adjourns: 2018-05-09}
    2019: {year: 2019, convenes: 2019-01-09, adjourns: 2019-06-05}
    2020: {year: 2020, convenes: 2020-02-05, adjourns: 2020-05-06}
    2021: {year: 2021, convenes: 2021-01-06, adjourns: 2021-06-09}
    2022: {year: 2022, convenes: 2022-02-09, adjourns: 2022-05-04}
    2023: {year: 2023, convenes: 2023-01-04, adjourns: 2023-05-04}
    2024: {year: 2024, convenes: 2024-01-04, adjourns: 2024-05-08}
    2025: {year: 2025, convenes: 2025-01-08, adjourns: 2025-06-04}
    2026: {year: 2026, convenes: 2026-02-04, adjourns: 2026-05-06}
