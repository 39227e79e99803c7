# Maryland
time_zone: America/New_York

chambers:
  upper:
    name: Senate
    office: Maryland State Senate
    member: Senator
    presiding: [President, President Pro Tempore]
    seats:
      1: [1..47]
  lower:
    name: House
    office: Maryland State House of Delegates
    member: Delegate
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [
        1A, 11A, 27A, 29A, 33A, 37..38A, 42A, 44A, 1..2B, 7B, 9B, 12B, 27B, 29..30B, 33..35B, 38B, 42..43B, 47B, 1C,
        27C, 29C, 33C, 38C, 42C
      ]
      2: [2A, 7A, 9A, 12A, 30A, 34..35A, 43A, 47A, 11B, 37B, 44B]
      3: [3..6, 8, 10, 13..26, 28, 31..32, 36, 39..41, 45..46]

bills:
  prefixes: {HJR: HJ, SJR: SJ}

wordings:
  # The bill is back in its own chamber, which votes again only on changes.
  - ATTESTED: ['^returned passed', '^passed enrolled']
  - VETO_OVERRIDDEN by legislature: ['^gubernatorial veto override']
  - ENACTED: ['^enacted under article']
  - SIGNED: ['^approved by the governor']
  - CONCURRED: ['^(?:house|senate) (?:concurs?|recedes?)']
  - FAILED: ['^unfavorable reported(?! ... withdrawn)']
  - WITHDRAWN: ['^unfavorable reported ... withdrawn']

committees:
  run_together: true

texts:
  struck_in_brackets: true
  added_in_bold: true

sessions:
  known:
    2007: {year: 2007, convenes: 2007-01-10, adjourns: 2007-04-10}
    2007s1: {year: 2007, special: 1, convenes: 2007-10-29, adjourns: 2007-11-19}
    2008: {year: 2008, convenes: 2008-01-09, adjourns: 2008-04-07}
    2009: {year: 2009, convenes: 2009-01-14, adjourns: 2009-04-13}
    2010: {year: 2010, convenes: 2010-01-13, adjourns: 2010-04-12}
    2011: {year: 2011, convenes: 2011-01-12, adjourns: 2011-04-12}
    2011s1: {year: 2011, until: 2012, special: 1, convenes: 2011-10-17, adjourns: 2012-10-20}
    2012: {year: 2012, convenes: 2012-01-11, adjourns: 2012-04-09}
    2012s1: {year: 2012, special: 1, convenes: 2012-05-14, adjourns: 2012-05-16}
    2012s2: {year: 2012, special: 2, convenes: 2012-08-09, adjourns: 2012-08-15}
    2013: {year: 2013, convenes: 2013-01-09, adjourns: 2013-04-08}
    2014: {year: 2014, convenes: 2014-01-08, adjourns: 2014-04-07}
    2015: {year: 2015, convenes: 2015-01-14, adjourns: 2015-04-13}
    2016: {year: 2016, convenes: 2016-01-13, adjourns: 2016-04-11}
    2017: {year: 2017, convenes: 2017-01-11, adjourns: 2017-04-10}
    2018: {year: 2018, convenes: 2018-01-10, adjourns: 2018-04-09}
    2019: {year: 2019, convenes: 2019-01-09, adjourns: 2019-04-08}
    2020: {year: 2020, convenes: 2020-01-08, adjourns: 2020-03-18}
    2021: {year: 2021, convenes: 2021-01-13, adjourns: 2021-04-12}
    2021s1: {year: 2021, special: 1, convenes: 2021-12-06, adjourns: 2021-12-09}
    2022: {year: 2022, convenes: 2022-01-12, adjourns: 2022-04-11}
    2023: {year: 2023, convenes: 2023-01-11, adjourns: 2023-04-10}
    2024: {year: 2024, convenes: 2024-01-10, adjourns: 2024-04-08}
    2025: {year: 2025, convenes: 2025-01-08, adjourns: 2025-04-07}
    2026: {year: 2026, convenes: 2026-01-14, adjourns: 2026-04-13}
