# Utah
time_zone: America/Denver

chambers:
  upper:
    name: Senate
    office: Utah State Senate
    member: Senator
    presiding: [President, President Pro Tempore]
    seats:
      1: [1..29]
  lower:
    name: House
    office: Utah State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..75]

wordings:
  # On the last night each chamber strikes the enacting clause of all that is left.
  - FAILED: ['^(?:house|senate) strike enacting clause', 'file for bills not passed']
  - CONFERENCE_ADOPTED: ['^(?:house|senate) conference committee final passage']
  - PASSED: ['^(?:house|senate) passed (?:second and )?third reading']
  - FILED: ['^(?:house|senate) to lieutenant governor']
  - ENACTED: ['^(?:governor )?(?:declined to sign|became law)']
  - OTHER: ['^(?:house|senate) substitute adoption failed']

texts:
  struck_in_brackets: true

sessions:
  regular: '{year} General Session'
  known:
    2011: {year: 2011, convenes: 2011-01-24, adjourns: 2011-03-10}
    2011S1: {year: 2011, special: 1, convenes: 2011-03-25, adjourns: 2011-03-25}
    2011S2: {year: 2011, special: 2, convenes: 2011-07-20, adjourns: 2011-07-20}
    2011S3: {year: 2011, special: 3, convenes: 2011-10-03, adjourns: 2011-10-17}
    2012: {year: 2012, convenes: 2012-01-23, adjourns: 2012-03-08}
    2012S4: {year: 2012, special: 1, nth: 4, convenes: 2012-06-20, adjourns: 2012-06-20}
    2013: {year: 2013, convenes: 2013-01-28, adjourns: 2013-03-14}
    2013h1: {year: 2013, special: 1, convenes: 2013-07-03, adjourns: 2013-07-03, title: 2013 House Session}
    2013s1: {year: 2013, special: 2, nth: 1, convenes: 2013-07-17, adjourns: 2013-07-17}
    2013s2: {year: 2013, special: 3, nth: 2, convenes: 2013-10-16, adjourns: 2013-10-16}
    2014: {year: 2014, convenes: 2014-01-27, adjourns: 2014-03-13}
    2015: {year: 2015, convenes: 2015-01-26, adjourns: 2015-03-12}
    2015s1: {year: 2015, special: 1, convenes: 2015-08-19, adjourns: 2015-08-19}
    2016: {year: 2016, convenes: 2016-01-25, adjourns: 2016-03-10}
    2016S2: {year: 2016, special: 1, nth: 2, convenes: 2016-05-18, adjourns: 2016-05-18}
    2016S3: {year: 2016, special: 2, nth: 3, convenes: 2016-07-13, adjourns: 2016-07-13}
    2016S4: {year: 2016, special: 3, nth: 4, convenes: 2016-11-16, adjourns: 2016-11-16}
    2017: {year: 2017, convenes: 2017-01-23, adjourns: 2017-03-09}
    2017S1: {year: 2017, special: 1, convenes: 2017-09-20, adjourns: 2017-09-20}
    2018: {year: 2018, convenes: 2018-01-22, adjourns: 2018-03-08}
    2018S2: {year: 2018, special: 1, nth: 2, convenes: 2018-07-18, adjourns: 2018-07-18}
    2018S3: {year: 2018, special: 2, nth: 3, convenes: 2018-12-03, adjourns: 2018-12-03}
    2019: {year: 2019, convenes: 2019-01-28, adjourns: 2019-03-14}
    2019S1: {year: 2019, special: 1, convenes: 2019-09-16, adjourns: 2019-09-16}
    2019S2: {year: 2019, special: 2, convenes: 2019-12-11, adjourns: 2019-12-12}
    2020: {year: 2020, convenes: 2020-01-27, adjourns: 2020-03-12}
    2020S3: {year: 2020, special: 1, nth: 3, convenes: 2020-04-16, adjourns: 2020-04-23}
    2020S4: {year: 2020, special: 2, nth: 4, convenes: 2020-04-23, adjourns: 2020-04-23}
    2020S5: {year: 2020, special: 3, nth: 5, convenes: 2020-06-18, adjourns: 2020-06-18}
    2020S6: {year: 2020, special: 4, nth: 6, convenes: 2020-08-20, adjourns: 2020-08-20}
    2021: {year: 2021, convenes: 2021-01-19, adjourns: 2021-03-05}
    2021S1: {year: 2021, special: 1, convenes: 2021-05-19}
    2021S1H:
      {year: 2021, special: 2, convenes: 2021-05-19, adjourns: 2021-05-19, title: 2021 1st House Extraordinary Session}
    2021S1S:
      {year: 2021, special: 3, convenes: 2021-05-19, adjourns: 2021-05-19, title: 2021 1st Senate Extraordinary Session}
    2021S2: {year: 2021, special: 4, nth: 2, convenes: 2021-11-09, adjourns: 2021-11-10}
    2022: {year: 2022, convenes: 2022-01-18, adjourns: 2022-03-04}
    2022S3: {year: 2022, special: 1, nth: 3, convenes: 2022-03-25, adjourns: 2022-03-25}
    2023: {year: 2023, convenes: 2023-01-17, adjourns: 2023-03-03}
    2023S1: {year: 2023, special: 1, convenes: 2023-05-17, adjourns: 2023-05-18}
    2023S2: {year: 2023, special: 2, convenes: 2023-06-14, adjourns: 2023-06-15}
    2024: {year: 2024, convenes: 2024-01-16, adjourns: 2024-03-01}
    2024S3: {year: 2024, special: 1, nth: 3, convenes: 2024-06-19, adjourns: 2024-06-20}
    2024S4: {year: 2024, special: 2, nth: 4, convenes: 2024-08-21, adjourns: 2024-08-30}
    2025: {year: 2025, convenes: 2025-01-21, adjourns: 2025-03-17}
    2025S1: {year: 2025, special: 1, convenes: 2025-10-06, adjourns: 2025-10-10}
    2025S2: {year: 2025, special: 2, convenes: 2025-12-09, adjourns: 2025-12-12}
    2026: {year: 2026, convenes: 2026-01-20, adjourns: 2026-03-06}
    2027: {year: 2027, convenes: 2027-01-20, adjourns: 2027-03-06}
