# Kansas
time_zone: America/Chicago

chambers:
  upper:
    name: Senate
    office: Kansas State Senate
    member: Senator
    presiding: [President, President Pro Tempore]
    seats:
      1: [1..40]
  lower:
    name: House
    office: Kansas State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..125]

wordings:
  # Second conferees are appointed on a report that the first could not agree.
  - DISAGREED: ['agree to disagree', 'motion to accede adopted']
  - OTHER: ['committee of the whole (?:passed over|motion|now)', 'there was no opportunity']
  - REPORTED: ['committee of the whole ... be (?:passed|adopted)']
  - PASSED: ['final action (?:substitute )?(?:passed|adopted)']
  - FAILED:
      - 'final action (?:substitute )?not (?:passed|adopted)'
      - '^(?:house |senate )?stricken from calendar'
      - 'enacting clause ... stricken'
      - 'motion to strike from (?:the )?calendar adopted'
  - FILED: ['enrolled and presented to secretary of state']

sessions:
  known:
    2011-2012: {year: 2011, until: 2012, convenes: 2011-01-12, adjourns: 2012-05-14}
    2013-2014: {year: 2013, until: 2014, convenes: 2013-01-14, adjourns: 2014-05-30}
    2015-2016: {year: 2015, until: 2016}
    2017-2018: {year: 2017, until: 2018, convenes: 2017-01-09, adjourns: 2018-04-07}
    2019-2020: {year: 2019, until: 2020, convenes: 2019-01-14, adjourns: 2020-05-21}
    2020S1: {year: 2020, special: 1}
    2021-2022: {year: 2021, until: 2022, convenes: 2021-01-11, adjourns: 2022-05-23}
    2021S1: {year: 2021, special: 1, convenes: 2021-11-22}
    2023-2024: {year: 2023, until: 2024, convenes: 2023-01-09, adjourns: 2024-05-21}
    2025-2026: {year: 2025, until: 2026, convenes: 2025-01-13}
