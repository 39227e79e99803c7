# Mississippi
time_zone: America/Chicago
elects_in_odd_years: true

chambers:
  upper:
    name: Senate
    office: Mississippi State Senate
    member: Senator
    presiding: [President, Lieutenant Governor, President Pro Tempore]
    seats:
      1: [1..52]
  lower:
    name: House
    office: Mississippi State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..122]

bills:
  prefixes: {HCR: HC, SCR: SC}
  # A nomination, which only the Senate acts on.
  kinds: {SN: resolution}

wordings:
  - ENROLLED: ['^enrolled bill signed', '^returned for enrolling']
  - PASSED: ['^appointment confirmed']
  - REPORTED: ['^title suff (?:do|adopted)']
  - OTHER: ['^do return to governor', '^veto referred', '^override governor veto$']

sessions:
  special: '{year} {nth} Extraordinary Session'
  known:
    2008: {year: 2008, convenes: 2008-01-08, adjourns: 2008-04-23}
    2009: {year: 2009, convenes: 2009-01-06, adjourns: 2009-04-14}
    20091E: {year: 2009, special: 1, convenes: 2009-05-07, adjourns: 2009-05-08}
    20092E: {year: 2009, special: 2, convenes: 2009-06-28, adjourns: 2009-06-30}
    20093E: {year: 2009, special: 3, convenes: 2009-07-10, adjourns: 2013-06-27}
    2010: {year: 2010, convenes: 2010-01-05, adjourns: 2010-05-03}
    20101E: {year: 2010, special: 1, convenes: 2010-04-22, adjourns: 2010-05-04}
    20102E: {year: 2010, special: 2, convenes: 2010-08-27, adjourns: 2010-08-31}
    2011: {year: 2011, convenes: 2011-01-04, adjourns: 2011-04-07}
    20111E: {year: 2011, special: 1, convenes: 2011-09-02, adjourns: 2011-09-07}
    2012: {year: 2012, convenes: 2012-01-03, adjourns: 2012-04-07}
    2013: {year: 2013, convenes: 2013-01-08, adjourns: 2013-04-07}
    20131E: {year: 2013, special: 1, convenes: 2013-04-26, adjourns: 2013-04-26}
    20132E: {year: 2013, special: 2, convenes: 2013-06-27, adjourns: 2013-06-28}
    2014: {year: 2014, convenes: 2014-01-07, adjourns: 2014-04-02}
    20141E: {year: 2014, special: 1, convenes: 2014-04-02, adjourns: 2014-04-02}
    20142E: {year: 2014, special: 2, convenes: 2014-05-08, adjourns: 2014-05-08}
    2015: {year: 2015, convenes: 2015-01-06, adjourns: 2015-04-02}
    2016: {year: 2016, convenes: 2016-01-05, adjourns: 2016-04-21}
    20161E: {year: 2016, special: 1, convenes: 2016-02-04, adjourns: 2016-02-04}
    20162E: {year: 2016, special: 2, convenes: 2016-06-28, adjourns: 2016-06-29}
    2017: {year: 2017, convenes: 2017-01-03, adjourns: 2017-03-29}
    20171E: {year: 2017, special: 1, convenes: 2017-06-05, adjourns: 2017-06-05}
    2018: {year: 2018, convenes: 2018-01-02, adjourns: 2018-03-28}
    20181E: {year: 2018, special: 1, convenes: 2018-08-23, adjourns: 2018-08-29}
    2019: {year: 2019, convenes: 2019-01-08, adjourns: 2019-03-29}
    2020: {year: 2020, convenes: 2020-01-07, adjourns: 2020-10-10}
    2021: {year: 2021, convenes: 2021-01-05, adjourns: 2021-04-01}
    2022: {year: 2022, convenes: 2022-01-04, adjourns: 2022-04-05}
    20221E: {year: 2022, special: 1, convenes: 2022-11-02, adjourns: 2022-11-04}
    2023: {year: 2023, convenes: 2023-01-03, adjourns: 2023-04-02}
    2024: {year: 2024, convenes: 2024-01-02, adjourns: 2024-05-05}
    20241E: {year: 2024, special: 1, convenes: 2024-01-19, adjourns: 2024-01-26}
    20242E: {year: 2024, special: 2, convenes: 2024-02-01, adjourns: 2024-02-02}
    2025: {year: 2025, convenes: 2025-01-07, adjourns: 2025-04-06}
    20251E: {year: 2025, special: 1, convenes: 2025-05-28, adjourns: 2025-06-06}
    2026: {year: 2026}
    20261E: {year: 2026, special: 1, convenes: 2026-07-14, adjourns: 2026-07-17}
