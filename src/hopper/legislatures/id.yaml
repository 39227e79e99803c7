# Idaho
time_zone: America/Boise

chambers:
  upper:
    name: Senate
    office: Idaho State Senate
    member: Senator
    presiding: [President, Lieutenant Governor, President Pro Tempore]
    seats:
      1: [1..35]
  lower:
    name: House
    office: Idaho State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..35A, 1..35B]

bills:
  prefixes: {HB: H, SB: S, AB: A}

wordings:
  - RETURNED_AMENDED: ['^returned from (?:the )?(?:house|senate) (?:passed as )?amended']
  # The bill is back from the other chamber, whose vote has its own line.
  - ENROLLED: ['^returned from (?:the )?(?:house|senate) passed']
  - PASSED: ['^read in full adopted']
  - SENT_ON: ['^title apvd']
  - REFERRED: ['^reported printed (?:and )?referred']

sessions:
  regular: '{number} Legislature, {half} Regular Session'
  special: '{year} {nth} Extraordinary Session'
  numbering: {number: 68, year: 2025}
  known:
    2011: {year: 2011, convenes: 2011-01-10, adjourns: 2011-04-07}
    2012: {year: 2012, convenes: 2012-01-09, adjourns: 2012-03-29}
    2013: {year: 2013, convenes: 2013-01-07, adjourns: 2013-04-04}
    2014: {year: 2014, convenes: 2014-01-06, adjourns: 2014-03-20}
    2015: {year: 2015, convenes: 2015-01-12, adjourns: 2015-04-11}
    2015spcl: {year: 2015, special: 1, convenes: 2015-05-18, adjourns: 2015-05-18}
    2016: {year: 2016, convenes: 2016-01-11, adjourns: 2016-03-25}
    2017: {year: 2017, convenes: 2017-01-09, adjourns: 2017-03-29}
    2018: {year: 2018, convenes: 2018-01-08, adjourns: 2018-03-28}
    2019: {year: 2019, convenes: 2019-01-07, adjourns: 2019-04-11}
    2020: {year: 2020, convenes: 2020-01-06, adjourns: 2020-03-20}
    2020spcl: {year: 2020, special: 1, convenes: 2020-08-24, adjourns: 2020-08-26}
    2021: {year: 2021, convenes: 2021-01-11, adjourns: 2021-11-17}
    2022: {year: 2022, convenes: 2022-01-10, adjourns: 2022-03-31}
    2022spcl: {year: 2022, special: 1, convenes: 2022-09-01, adjourns: 2022-09-08}
    2023: {year: 2023, convenes: 2023-01-09, adjourns: 2023-03-31}
    2024: {year: 2024, convenes: 2024-01-08, adjourns: 2024-03-29}
    2025: {year: 2025, convenes: 2025-01-06, adjourns: 2025-04-10}
    2026: {year: 2026, convenes: 2026-01-05, adjourns: 2026-04-10}
