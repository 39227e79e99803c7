# West Virginia
time_zone: America/New_York

chambers:
  upper:
    name: Senate
    office: West Virginia State Senate
    member: Senator
    presiding: [President, President Pro Tempore]
    seats:
      2: [1..17]
  lower:
    name: House
    office: West Virginia State House of Delegates
    member: Delegate
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..100]

wordings:
  - ENROLLED: ['^completed legislative action']
  # The chamber concurs and votes on the amended bill in one line.
  - RETURNED_AMENDED: ['^(?:house|senate) (?:requests (?:house|senate) to concur|amended (?:house|senate) amendment)']

sessions:
  known:
    2011: {year: 2011, convenes: 2011-01-12, adjourns: 2011-03-18}
    2012: {year: 2012, convenes: 2012-01-11, adjourns: 2012-03-10}
    2013: {year: 2013, convenes: 2013-01-09, adjourns: 2013-04-14}
    2014: {year: 2014, convenes: 2014-01-08, adjourns: 2014-03-10}
    2015: {year: 2015, convenes: 2015-01-14, adjourns: 2015-03-14}
    2016: {year: 2016, convenes: 2016-01-13, adjourns: 2016-03-12}
    20161S: {year: 2016, special: 1, convenes: 2016-05-16, adjourns: 2016-06-14}
    2017: {year: 2017, convenes: 2017-02-08, adjourns: 2017-04-09}
    20171S: {year: 2017, special: 1, convenes: 2017-05-04, adjourns: 2017-06-26}
    20172S: {year: 2017, special: 2, convenes: 2017-10-16, adjourns: 2017-10-17}
    2018: {year: 2018, convenes: 2018-01-10, adjourns: 2018-03-10}
    20181S: {year: 2018, special: 1, convenes: 2018-05-20, adjourns: 2018-05-25}
    20182S: {year: 2018, special: 2, convenes: 2018-06-26, adjourns: 2018-10-15}
    2019: {year: 2019, convenes: 2019-01-09, adjourns: 2019-03-09}
    20191S: {year: 2019, special: 1, convenes: 2019-03-10, adjourns: 2019-07-23}
    2020: {year: 2020, convenes: 2020-01-08, adjourns: 2020-03-07}
    2021: {year: 2021, convenes: 2021-01-13, adjourns: 2021-04-10}
    20211S: {year: 2021, special: 1, convenes: 2021-06-07, adjourns: 2021-06-07}
    20212S: {year: 2021, special: 2, convenes: 2021-06-24, adjourns: 2021-07-24}
    20213S: {year: 2021, special: 3, convenes: 2021-10-11, adjourns: 2021-10-20}
    2022: {year: 2022, convenes: 2022-01-12, adjourns: 2022-03-12}
    20221S: {year: 2022, special: 1}
    20222S: {year: 2022, special: 2, convenes: 2022-06-25, adjourns: 2022-08-25}
    20223S: {year: 2022, special: 3, convenes: 2022-07-25, adjourns: 2022-08-05}
    20224S: {year: 2022, special: 4, convenes: 2022-09-12, adjourns: 2022-09-16}
    2023: {year: 2023, convenes: 2023-01-11, adjourns: 2023-03-11}
    20231S: {year: 2023, special: 1, convenes: 2023-08-06, adjourns: 2023-08-11}
    2024: {year: 2024, convenes: 2024-01-11, adjourns: 2024-03-09}
    20241S: {year: 2024, special: 1, convenes: 2024-05-21, adjourns: 2024-05-31}
    20242S: {year: 2024, special: 2, convenes: 2024-09-30, adjourns: 2024-10-31}
    2025: {year: 2025, convenes: 2025-02-12, adjourns: 2025-04-12}
    2026: {year: 2026, convenes: 2026-01-14, adjourns: 2026-03-14}
