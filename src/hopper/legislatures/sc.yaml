# South Carolina
time_zone: America/New_York

chambers:
  upper:
    name: Senate
    office: South Carolina State Senate
    member: Senator
    presiding: [President, President Pro Tempore]
    seats:
      1: [1..46]
  lower:
    name: House
    office: South Carolina State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..124]

bills:
  prefixes: {HB: H, SB: S, AB: A}
  # The full title, which vendors give as the summary. Their own label is sometimes another kind's.
  kinds_by_title:
    '^a bill to\b': bill
    '^a joint resolution to\b': joint resolution
    '^a concurrent resolution to\b': concurrent resolution
    '^a (?:house|senate) resolution to\b': resolution

procedure:
  laws: [bill, joint resolution]
  law_numbers: {'\bact no\.? (\d+)': 'Act {}'}

wordings:
  - ENROLLED: ['^ratified r #', '^ordered enrolled']
  - CONCURRED: ['^concurred in (?:house|senate) amendment']
  - CONFERENCE_ADOPTED: ['conference reported (?:received and )?adopted']
  - ITEM_VETOED: ['^certain items vetoed']
  - OTHER: ['^free conference powers']
  - PASSED: ['^amended and adopted', '^read third time$']

sessions:
  known:
    119: {year: 2011, until: 2012, convenes: 2011-01-11, adjourns: 2012-06-02}
    2013-2014: {year: 2013, until: 2014, convenes: 2013-01-08, adjourns: 2014-06-06}
    2015-2016: {year: 2015, until: 2016, convenes: 2015-01-13, adjourns: 2016-06-02}
    2017-2018: {year: 2017, until: 2018, convenes: 2017-01-10, adjourns: 2018-05-10}
    2019-2020: {year: 2019, until: 2020, convenes: 2019-01-08, adjourns: 2020-06-25}
    2021-2022: {year: 2021, until: 2022, convenes: 2021-01-12, adjourns: 2022-05-12}
    2023-2024: {year: 2023, until: 2024, convenes: 2023-01-10, adjourns: 2024-05-09}
    2025-2026: {year: 2025, until: 2026, convenes: 2025-01-14}
