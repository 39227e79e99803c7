# Pennsylvania
time_zone: America/New_York

chambers:
  upper:
    name: Senate
    office: Pennsylvania State Senate
    member: Senator
    presiding: [President, Lieutenant Governor, President Pro Tempore]
    seats:
      1: [1..50]
  lower:
    name: House
    office: Pennsylvania State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..203]

procedure:
  law_numbers:
    'act no\.? (\d+A?) of (\d{4})': Act {} of {}
    'act no\.? (\d+A?)': Act {}
  amendment_titles: '^a joint resolution proposing .{0,60}amendments? to the constitution'

wordings:
  # A constitutional amendment is filed as a bill.
  - ADOPTED: ['^pamphlet laws resolution', '^passed sessions of']
  - FILED: ['^filed in the office of the secretary of the commonwealth']
  - CHAPTERED: ['^(?:appropriation )?act no #']
  - SENT_TO_EXECUTIVE: ['^in hands of the governor']
  - RETURNED_AMENDED: ['^(?:house|senate) concurred in (?:house|senate) amendment ... as amended']
  - OTHER: ['^remarks see', '^last day for action', '^vote on ... (?:amendment|second consideration) ... reconsidered']

texts:
  struck_in_brackets: true

sessions:
  known:
    2009-2010: {year: 2009, until: 2010, convenes: 2009-01-06, adjourns: 2010-11-30}
    '2009-2010 Special Session #1 (Transportation)':
      {year: 2010, special: 1, convenes: 2010-09-16, adjourns: 2010-09-16, title: 2009-2010 1st Special Session}
    2011-2012: {year: 2011, until: 2012, convenes: 2011-01-04, adjourns: 2012-11-30}
    2013-2014: {year: 2013, until: 2014, convenes: 2013-01-02, adjourns: 2014-11-12}
    2015-2016: {year: 2015, until: 2016, convenes: 2015-01-06, adjourns: 2016-11-30}
    2017-2018: {year: 2017, until: 2018, convenes: 2017-01-03, adjourns: 2018-11-30}
    2019-2020: {year: 2019, until: 2020, convenes: 2019-01-01, adjourns: 2020-11-30}
    2021-2022: {year: 2021, until: 2022, convenes: 2021-01-05, adjourns: 2022-11-30}
    2023-2024: {year: 2023, until: 2024, convenes: 2023-01-03, adjourns: 2024-11-30}
    2023-2024S1: {year: 2023, until: 2024, special: 1, convenes: 2023-01-09, adjourns: 2024-11-30}
    2025-2026: {year: 2025, until: 2026, convenes: 2025-01-07, adjourns: 2026-11-30}
