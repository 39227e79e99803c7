# Delaware
time_zone: America/New_York

chambers:
  upper:
    name: Senate
    office: Delaware State Senate
    member: Senator
    presiding: [President, Lieutenant Governor, President Pro Tempore]
    seats:
      1: [1..21]
  lower:
    name: House
    office: Delaware State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..41]

procedure:
  laws: [bill, joint resolution]
  law_numbers:
    'volume (\d+),? chapter (\d+)': '{} Del. Laws, Chapter {}'
    '\b(\d\d):(\d+)\b': '{} Del. Laws, Chapter {}'
  amendment_titles: '^an act (?:proposing|concurring in) .{0,60}amendments? to .{0,80}constitution'

wordings:
  # An amendment is voted on in the same words as a bill.
  - AMENDED: ['^amendment ... passed (?:by|in) (?:house|senate)']
  - OTHER: ['^amendment', 'reason taken', '^(?:hs|ss) # for \w+ # (?:amendment|introduced)']
  # A substitute's lines are copied into the history of the bill that it replaces.
  - PASSED: ['^(?:hs|ss) # for \w+ # passed (?:by|in) (?:house|senate)']
  - RECONSIDERED: ['^(?:reconsidered|roll call rescinded) in (?:house|senate)']
  - ENACTED: ['^enacted into law']

committees:
  referrals: ['^(?!amendment).*\bassigned to (.+) in (?:house|senate)$']

sessions:
  regular: '{number} General Assembly'
  numbering: {number: 153, year: 2025}
  known:
    140: {year: 1999, until: 2000, convenes: 1999-01-05, adjourns: 2001-01-01}
    141: {year: 2001, until: 2002, convenes: 2001-01-02, adjourns: 2003-01-01}
    142: {year: 2003, until: 2004, convenes: 2003-01-07, adjourns: 2005-01-01}
    143: {year: 2005, until: 2006, convenes: 2005-01-04, adjourns: 2007-01-01}
    144: {year: 2007, until: 2008, convenes: 2007-01-09, adjourns: 2009-01-01}
    145: {year: 2009, until: 2010, convenes: 2009-01-06, adjourns: 2010-05-05}
    146: {year: 2011, until: 2012, convenes: 2011-01-05, adjourns: 2012-05-09}
    147: {year: 2013, until: 2014, convenes: 2013-01-09, adjourns: 2014-05-07}
    148: {year: 2015, until: 2016, convenes: 2015-01-07, adjourns: 2016-05-04}
    149: {year: 2017, until: 2018, convenes: 2017-01-10, adjourns: 2018-06-30}
    150: {year: 2019, until: 2020, convenes: 2019-01-08, adjourns: 2020-06-30}
    151: {year: 2021, until: 2022, convenes: 2021-01-12, adjourns: 2022-06-30}
    152: {year: 2023, until: 2024}
    153: {year: 2025, until: 2026, convenes: 2025-01-14, adjourns: 2026-06-30}
