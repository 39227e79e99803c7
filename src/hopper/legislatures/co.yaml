# Colorado
time_zone: America/Denver

chambers:
  upper:
    name: Senate
    office: Colorado State Senate
    member: Senator
    presiding: [President, President Pro Tempore]
    seats:
      1: [1..35]
  lower:
    name: House
    office: Colorado State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..65]

bills:
  # The session comes before the number, as in `HB25-1001` and `SB25B-001`.
  respellings: {'^\d\d[A-Z]?-0*(?=\d)': ''}

wordings:
  - CONCURRED: ['result was to (?:concur repass|recede|reconsider and concur)']
  - CONFERENCE_ADOPTED: ['conference committee reported result was to adopt committee reported repass']
  - DISAGREED: ['result was to (?:not concur|adhere|reject)']
  - FAILED: ['^(?:house|senate) second reading (?:special order )?lost']
  # The second reading is the Committee of the Whole's.
  - OTHER:
      - 'second reading (?:special order )?passed(?! with)'
      - 'committee ... lay over'
      - '^(?:first|second) conference committee'

sessions:
  special: '{year} {nth} Extraordinary Session'
  # `A` is the regular session.
  first_special_letter: B
  known:
    2011A: {year: 2011, convenes: 2011-01-26, adjourns: 2011-05-11}
    2012A: {year: 2012, convenes: 2012-01-11, adjourns: 2012-05-09}
    2012B: {year: 2012, special: 1, convenes: 2012-05-14, adjourns: 2012-05-16}
    2013A: {year: 2013, convenes: 2013-01-09, adjourns: 2013-05-09}
    2014A: {year: 2014, convenes: 2014-01-08, adjourns: 2014-05-07}
    2015A: {year: 2015, convenes: 2015-01-07, adjourns: 2015-05-06}
    2016A: {year: 2016, convenes: 2016-01-13, adjourns: 2016-05-11}
    2017A: {year: 2017, convenes: 2017-01-11, adjourns: 2017-05-10}
    2017B: {year: 2017, special: 1, convenes: 2017-10-02, adjourns: 2017-10-04}
    2018A: {year: 2018, convenes: 2018-01-10, adjourns: 2018-05-09}
    2019A: {year: 2019, convenes: 2019-01-04, adjourns: 2019-05-03}
    2020A: {year: 2020, convenes: 2020-01-08, adjourns: 2020-06-15}
    2020B: {year: 2020, special: 1, convenes: 2020-11-30, adjourns: 2020-12-02}
    2021A: {year: 2021, convenes: 2021-01-13, adjourns: 2022-06-08}
    2022A: {year: 2022, convenes: 2022-01-12, adjourns: 2022-05-11}
    2023A: {year: 2023, convenes: 2023-01-09, adjourns: 2023-05-06}
    2023B: {year: 2023, special: 1, convenes: 2023-11-18}
    2024A: {year: 2024, convenes: 2024-01-10, adjourns: 2024-05-08}
    2024B: {year: 2024, special: 1, convenes: 2024-08-26, adjourns: 2024-08-30}
    2025A: {year: 2025, convenes: 2025-01-08, adjourns: 2025-05-07}
    2025B: {year: 2025, special: 1, convenes: 2025-08-26, adjourns: 2025-08-30}
    2026A: {year: 2026, convenes: 2026-01-14, adjourns: 2026-05-13}
