# Minnesota
time_zone: America/Chicago

chambers:
  upper:
    name: Senate
    office: Minnesota State Senate
    member: Senator
    presiding: [President, President Pro Tempore]
    seats:
      1: [1..67]
  lower:
    name: House
    office: Minnesota State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..67A, 1..67B]

bills:
  prefixes: {HCR: HC, SCR: SC}

wordings:
  # Every bill that is presented gets a chapter number, vetoed or not.
  - NUMBERED: ['^chapter number']
  - ITEM_VETOED: ['line item veto', 'item veto']
  - POCKET_VETOED: ['pocket veto']
  - VETOED: ['^governor (?:action )?veto']
  - CONCURRED: ['^(?:house|senate) concurred and repassed']
  - OTHER: ['question recurred', '^veto message', '^consent calendar stricken']
  - CONFERENCE_ADOPTED: ['^(?:house|senate) adopted (?:[hs]?cc|conference committee) reported']
  - PASSED: ['^bill was repassed']
  - WITHDRAWN: ['^withdrawn and returned to author', '^bill returned to (?:its )?author']

sessions:
  regular: '{number} Legislature'
  numbering: {number: 94, year: 2025}
  known:
    2009-2010: {year: 2009, until: 2010, convenes: 2009-01-06, adjourns: 2011-01-04}
    2010 1st Special Session: {year: 2010, special: 1, convenes: 2010-05-17, adjourns: 2010-05-17}
    2010 2nd Special Session: {year: 2010, special: 2, convenes: 2010-10-18, adjourns: 2010-10-18}
    2011-2012: {year: 2011, until: 2012, convenes: 2011-01-04, adjourns: 2012-05-10}
    2011s1: {year: 2011, special: 1, convenes: 2011-07-19, adjourns: 2011-07-20}
    2012s1: {year: 2012, special: 1}
    2013-2014: {year: 2013, until: 2014, convenes: 2013-01-08, adjourns: 2014-05-16}
    2013s1: {year: 2013, special: 1, convenes: 2013-09-09, adjourns: 2013-09-09}
    2015-2016: {year: 2015, until: 2016, convenes: 2015-01-06, adjourns: 2016-05-23}
    2015s1: {year: 2015, special: 1, convenes: 2015-06-12, adjourns: 2015-06-13}
    2017-2018: {year: 2017, until: 2018, convenes: 2017-01-03, adjourns: 2018-05-20}
    2017s1: {year: 2017, special: 1, convenes: 2017-05-23, adjourns: 2017-05-27}
    2019-2020: {year: 2019, until: 2020, convenes: 2019-01-08}
    2019s1: {year: 2019, special: 1, convenes: 2019-05-24, adjourns: 2019-05-24}
    2020s1: {year: 2020, special: 1, convenes: 2020-06-12, adjourns: 2020-06-19}
    2020s2: {year: 2020, special: 2, convenes: 2020-07-13, adjourns: 2020-07-21}
    2020s3: {year: 2020, special: 3, convenes: 2020-08-12, adjourns: 2020-08-12}
    2020s4: {year: 2020, special: 4, convenes: 2020-09-11, adjourns: 2020-09-11}
    2020s5: {year: 2020, special: 5, convenes: 2020-10-12, adjourns: 2020-10-15}
    2020s6: {year: 2020, special: 6, convenes: 2020-11-12, adjourns: 2020-11-12}
    2020s7: {year: 2020, special: 7, convenes: 2020-12-14, adjourns: 2020-12-15}
    2021-2022: {year: 2021, until: 2022, convenes: 2021-01-05, adjourns: 2022-05-23}
    2021s1: {year: 2021, special: 1, convenes: 2021-06-14, adjourns: 2021-07-07}
    2023-2024: {year: 2023, until: 2024, convenes: 2023-01-03, adjourns: 2024-05-20}
    2025-2026: {year: 2025, until: 2026, convenes: 2025-01-14, adjourns: 2026-05-20}
    2025s1: {year: 2025, special: 1, convenes: 2025-06-08, adjourns: 2025-12-31}
    2027-2028: {year: 2027, until: 2028, convenes: 2027-01-12, adjourns: 2028-05-01}
