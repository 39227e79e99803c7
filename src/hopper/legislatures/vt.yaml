# Vermont
time_zone: America/New_York

chambers:
  upper:
    name: Senate
    office: Vermont State Senate
    member: Senator
    presiding: [President, Lieutenant Governor, President pro Tempore]
    seats:
      1: [Caledonia, Chittenden North, Essex, Grand Isle, Lamoille, Orange, Orleans]
      2: [Addison, Bennington, Franklin, Windham]
      3: [Chittenden Central, Chittenden Southeast, Rutland, Washington, Windsor]
  lower:
    name: House
    office: Vermont State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [
        Addison-2, Addison-5, Addison-Rutland, Bennington-1, Bennington-3, Bennington-Rutland, Caledonia-1..2,
        Caledonia-Washington, Chittenden-1, Chittenden-4..12, Chittenden-17, Chittenden-24..25, Essex-Caledonia,
        Essex-Orleans, Franklin-2..3, Franklin-6..8, Lamoille-1, Lamoille-3, Orange-1..3, Orange-Caledonia,
        Orleans-1..4, Rutland-1, Rutland-3..11, Rutland-Bennington, Rutland-Windsor, Washington-5..6, Windham-1..2,
        Windham-4..9, Windham-Windsor-Bennington, Windsor-2, Windsor-4..5, Windsor-Addison, Windsor-Orange-1,
        Windsor-Windham
      ]
      2: [
        Addison-1, Addison-3..4, Bennington-2, Bennington-4..5, Caledonia-3, Caledonia-Essex, Chittenden-2..3,
        Chittenden-13..16, Chittenden-18..23, Chittenden-Franklin, Franklin-1, Franklin-4..5, Grand Isle-Chittenden,
        Lamoille-2, Lamoille-Washington, Orange-Washington-Addison, Orleans-Lamoille, Rutland-2, Washington-1..4,
        Washington-Chittenden, Washington-Orange, Windham-3, Windsor-1, Windsor-3, Windsor-6, Windsor-Orange-2
      ]

bills:
  prefixes: {HB: H, SB: S, AB: A}
  # A proposal of amendment to the constitution.
  kinds: {PR: joint resolution}
  origins: {JRH: lower, JRS: upper, PR: upper}

procedure:
  law_numbers: {'\bact (?:no\.? )?(M?-?\d+)': 'Act {}'}
  law_numbers_in_versions: {'/ACT0*(\d+)/': 'Act {}', '/ACTM0*(\d+)/': 'Act M-{}'}

wordings:
  - VETO_OVERRIDDEN: ['veto (?:was )?overridden', 'overr(?:ode|idden) ... veto']
  - VETO_SUSTAINED: ['(?<!not )sustained']
  - OTHER:
      - '^(?:which was|roll call)'
      - 'which was disagreed to'
      # Each journal repeats what the other chamber did.
      - '^(?:house|senate) message(?! ... (?:governor|veto))'
      - '^rules suspended and (?:bill )?messaged'
      - 'shall the bill pass'
      - '^(?:unfinished business|action calendar|new business) ... veto'
  - ENACTED: ['allowed ... become law without']
  - RETURNED_AMENDED: ['proposal of amendment ... concurred in with']
  - CONCURRED: ['proposal of amendment (?:.* )?(?<!not )concurred in']
  - REFERRED: ['^pending entry on notice calendar referred to']
  - PASSED: ['^(?:rules suspended and )?read third time and passed', '^adopted in concurrence']

committees:
  referrals: ['moved to (?:re)?commit the bill to the (committee on .+), which was agreed to']

sessions:
  known:
    2009-2010: {year: 2009, until: 2010, convenes: 2009-01-07, adjourns: 2010-05-12}
    2011-2012: {year: 2011, until: 2012, convenes: 2011-01-05, adjourns: 2012-05-05}
    2013-2014: {year: 2013, until: 2014, convenes: 2013-01-09, adjourns: 2014-05-10}
    2015-2016: {year: 2015, until: 2016, convenes: 2015-01-07, adjourns: 2016-05-06}
    2017-2018: {year: 2017, until: 2018, convenes: 2017-01-04, adjourns: 2018-05-12}
    2018ss1: {year: 2018, special: 1, convenes: 2018-05-23, adjourns: 2018-06-29}
    2019-2020: {year: 2019, until: 2020, convenes: 2019-01-09, adjourns: 2020-09-25}
    2021-2022: {year: 2021, until: 2022, convenes: 2021-01-06}
    2021S1: {year: 2021, special: 1, convenes: 2021-11-22, adjourns: 2021-11-22}
    2023-2024: {year: 2023, until: 2024, convenes: 2023-01-04, adjourns: 2024-06-17}
    2025-2026: {year: 2025, until: 2026, convenes: 2025-01-08}
