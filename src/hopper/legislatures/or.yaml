# Oregon
time_zone: America/Los_Angeles

chambers:
  upper:
    name: Senate
    office: Oregon State Senate
    member: Senator
    presiding: [President, President Pro Tempore]
    seats:
      1: [1..30]
  lower:
    name: House
    office: Oregon State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..60]

wordings:
  - CONFERENCE_ADOPTED: ['adopted conference committee reported']
  - OTHER: ['^effective on the #']

texts:
  struck_in_brackets: true
  added_in_bold: true

sessions:
  known:
    2007 Regular Session: {year: 2007, until: 2008, convenes: 2007-01-08}
    2008 Special Session: {year: 2008, special: 1, convenes: 2008-02-04, adjourns: 2008-02-22}
    2009 Regular Session: {year: 2009, until: 2010, convenes: 2009-01-12}
    2010 Special Session: {year: 2010, special: 1, convenes: 2010-02-01, adjourns: 2010-02-25}
    2011 Regular Session: {year: 2011, convenes: 2011-02-01, adjourns: 2011-06-30}
    2012 Regular Session: {year: 2012, convenes: 2012-02-01, adjourns: 2012-03-05}
    2012 Special Session: {year: 2012, special: 1, convenes: 2012-12-14, adjourns: 2012-12-14}
    2013 Regular Session: {year: 2013, convenes: 2013-02-04, adjourns: 2013-07-08}
    2013 Special Session: {year: 2013, special: 1, convenes: 2013-09-30, adjourns: 2013-10-02}
    2014 Regular Session: {year: 2014, convenes: 2014-02-03, adjourns: 2014-03-07}
    2015 Regular Session: {year: 2015, convenes: 2015-02-02, adjourns: 2015-07-06}
    2016 Regular Session: {year: 2016, convenes: 2016-02-01, adjourns: 2016-03-03}
    2017 Regular Session: {year: 2017, convenes: 2017-02-01, adjourns: 2017-07-07}
    2018 Regular Session: {year: 2018, convenes: 2018-02-05, adjourns: 2018-03-03}
    2018 Special Session: {year: 2018, special: 1, convenes: 2018-05-21, adjourns: 2018-05-21}
    2019 Regular Session: {year: 2019, convenes: 2019-01-14, adjourns: 2019-06-30}
    2020 Regular Session: {year: 2020, convenes: 2020-02-03, adjourns: 2020-03-08}
    2020S1: {year: 2020, special: 1, convenes: 2020-06-26, adjourns: 2020-07-03}
    2020S2: {year: 2020, special: 2, convenes: 2020-08-10, adjourns: 2020-08-10}
    2020S3: {year: 2020, special: 3, convenes: 2020-12-21, adjourns: 2020-12-31}
    2021 Regular Session: {year: 2021, convenes: 2021-01-11, adjourns: 2021-06-26}
    2021S1: {year: 2021, special: 1, convenes: 2021-09-20, adjourns: 2021-09-25}
    2021S2: {year: 2021, special: 2, convenes: 2021-12-13, adjourns: 2021-12-13}
    2022R1: {year: 2022, convenes: 2022-02-01, adjourns: 2022-03-04}
    2023R1: {year: 2023, convenes: 2023-01-09, adjourns: 2023-06-25}
    2024R1: {year: 2024, convenes: 2024-02-05, adjourns: 2024-03-10}
    2024S1: {year: 2024, special: 1, convenes: 2024-12-12, adjourns: 2024-12-20}
    2025R1: {year: 2025, convenes: 2025-01-21, adjourns: 2025-06-30}
    2025S1: {year: 2025, special: 1, convenes: 2025-08-29, adjourns: 2025-09-05}
    2026R1: {year: 2026, convenes: 2026-02-02, adjourns: 2026-03-09}
