# Texas
time_zone: America/Chicago

chambers:
  upper:
    name: Senate
    office: Texas State Senate
    member: Senator
    presiding: [President, Lieutenant Governor, President Pro Tempore]
    seats:
      1: [1..31]
  lower:
    name: House
    office: Texas State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..150]

wordings:
  # The governor gets a copy of a local bill at filing. A bill that has passed is "sent".
  - OTHER: ['^transmitted to the governor', '(?:concur|concurs|conferees|committee|reported|amendment) reported$']
  - RETURNED_AMENDED: ['^(?:house|senate) passage as amended reported']
  - SENT_ON: ['^(?:house|senate) passage reported']
  - SIGNED: ['^signed by the governor']

texts:
  struck_in_brackets: true

sessions:
  regular: '{number} Legislature, Regular Session'
  special: '{number} Legislature, {nth} Called Session'
  numbering: {number: 89, year: 2025}
  # 891 and 892 follow the regular 89R.
  special_names: '\d\d(\d)'
  known:
    81: {year: 2009, convenes: 2009-01-13, adjourns: 2009-06-01}
    811: {year: 2009, special: 1, convenes: 2009-07-01, adjourns: 2009-07-02}
    82: {year: 2011, convenes: 2011-01-11, adjourns: 2011-05-30}
    821: {year: 2011, special: 1, convenes: 2011-05-31, adjourns: 2011-06-29}
    83: {year: 2013, convenes: 2013-01-08, adjourns: 2013-05-27}
    831: {year: 2013, special: 1, convenes: 2013-05-27, adjourns: 2013-06-25}
    832: {year: 2013, special: 2, convenes: 2013-07-01, adjourns: 2013-07-30}
    833: {year: 2013, special: 3, convenes: 2013-07-30, adjourns: 2013-08-05}
    84: {year: 2015, convenes: 2015-01-13, adjourns: 2015-06-01}
    85: {year: 2017, convenes: 2017-01-13, adjourns: 2017-06-01}
    851: {year: 2017, special: 1, convenes: 2017-07-18, adjourns: 2017-08-25}
    86: {year: 2019, convenes: 2019-01-10, adjourns: 2019-05-29}
    87: {year: 2021}
    871: {year: 2021, special: 1, convenes: 2021-07-08, adjourns: 2021-08-06}
    872: {year: 2021, special: 2, convenes: 2021-08-07, adjourns: 2021-09-02}
    873: {year: 2021, special: 3, convenes: 2021-09-20, adjourns: 2021-10-19}
    88: {year: 2023, convenes: 2023-01-10, adjourns: 2023-05-29}
    881: {year: 2023, special: 1, convenes: 2023-05-29, adjourns: 2023-06-27}
    882: {year: 2023, special: 2, convenes: 2023-06-27, adjourns: 2023-07-13}
    883: {year: 2023, special: 3, convenes: 2023-10-09, adjourns: 2023-11-08}
    884: {year: 2023, special: 4, convenes: 2023-11-08, adjourns: 2023-11-17}
    89R: {year: 2025, convenes: 2025-01-10, adjourns: 2025-06-02}
    891: {year: 2025, special: 1, convenes: 2025-07-21, adjourns: 2025-08-15}
    892: {year: 2025, special: 2, convenes: 2025-08-18, adjourns: 2025-09-18}
