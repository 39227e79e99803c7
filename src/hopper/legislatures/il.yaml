# Illinois
time_zone: America/Chicago

chambers:
  upper:
    name: Senate
    office: Illinois State Senate
    member: Senator
    presiding: [President, President Pro Tempore]
    seats:
      1: [1..59]
  lower:
    name: House
    office: Illinois State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..118]

bills:
  # An appointment message, which only the Senate acts on.
  kinds: {AM: resolution}

procedure:
  law_numbers: {'(?:public act|\bPA)\W+(\d+-\d+)': 'Public Act {}'}

wordings:
  - CONCURRED: ['^(?:house|senate) (?:concurs|recedes)$']
  - RETURNED_AMENDED: ['^(?:secretarys desk|placed on calendar order of) concurrence']
  # Both chambers may accept an amendatory veto's changes, and the governor then certifies them.
  - ENACTED: ['^governor certifies changes', '^certified and filed without signature']
  - VETO_OVERRIDDEN: ['^override (?:governor|amendatory) veto (?:house|senate) passed', '^both houses override']
  - VETO_SUSTAINED: ['veto stands', '^bill dead ... veto']
  - ITEM_VETOED: ['^governor (?:item|reduction) ... veto']
  - OTHER:
      - 'amendatory veto (?:motion|house|senate)'
      - 'accepted amendatory'
      - '^placed (?:on )?calendar'
      - '^(?:house|senate) (?:floor|committee) amendment ... (?:concurs|concur|recede|filed)'
  - PASSED: ['^appointment confirmed']
  - WITHDRAWN: ['^appointment message tabled', '^tabled by sponsor']

sessions:
  regular: '{number} General Assembly'
  special: '{number} General Assembly, Special Session'
  numbering: {number: 104, year: 2025}
  known:
    90th: {year: 1997, until: 1998, convenes: 1997-01-08, adjourns: 1999-01-12}
    91st: {year: 1999, until: 2000, convenes: 1999-01-13, adjourns: 2001-01-09}
    92nd: {year: 2001, until: 2002, convenes: 2001-01-10, adjourns: 2003-01-07}
    93rd: {year: 2003, until: 2004, convenes: 2003-01-08, adjourns: 2005-01-11}
    93rd-special: {year: 2004, special: 1, convenes: 2004-06-04, adjourns: 2004-07-24}
    94th: {year: 2005, until: 2006, convenes: 2005-01-12, adjourns: 2007-01-09}
    95th: {year: 2007, until: 2008, convenes: 2007-01-10, adjourns: 2009-01-13}
    95th-special: {year: 2007, special: 1, convenes: 2007-07-05, adjourns: 2009-01-13}
    96th: {year: 2009, until: 2010, convenes: 2009-01-14, adjourns: 2011-01-11}
    96th-special: {year: 2009, special: 1, convenes: 2009-06-03, adjourns: 2009-07-15}
    97th: {year: 2011, until: 2012, convenes: 2011-01-12, adjourns: 2013-01-08}
    98th: {year: 2013, until: 2014, convenes: 2013-01-09, adjourns: 2015-01-13}
    99th: {year: 2015, until: 2016, convenes: 2015-01-14, adjourns: 2017-01-10}
    100th: {year: 2017, until: 2018, convenes: 2017-01-11, adjourns: 2019-01-18}
    100th-special: {year: 2017, special: 1, convenes: 2017-06-21, adjourns: 2017-06-21}
    101st: {year: 2019, until: 2020, convenes: 2019-01-09}
    102nd: {year: 2021, until: 2022, convenes: 2021-01-13}
    103rd: {year: 2023, until: 2024, convenes: 2023-01-11, adjourns: 2024-05-24}
    104th: {year: 2025, until: 2026, convenes: 2025-01-08}
