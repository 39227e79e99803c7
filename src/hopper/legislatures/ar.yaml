# Arkansas
time_zone: America/Chicago

chambers:
  upper:
    name: Senate
    office: Arkansas State Senate
    member: Senator
    presiding: [President, Lieutenant Governor, President Pro Tempore]
    seats:
      1: [1..35]
  lower:
    name: House
    office: Arkansas State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..100]

procedure:
  law_numbers: {'\bact (\d+)': 'Act {}'}

wordings:
  - SIGNED: ['is now act #']
  # A bill passes without its emergency clause.
  - OTHER: ['^emergency clause failed', '^amendment # ... failed', '^upon motion reconsiderat\w+ failed']
  - RECALLED: ['return(?:ed)? from (?:the )?governor (?:office )?as requested']
  - RETURNED_AMENDED: ['^returned (?:to|from) (?:the )?(?:house|senate) as passed ... amended']
  - SENT_ON: ['^returned to (?:the )?(?:house|senate) as passed$']
  - VETO_OVERRIDDEN: ['motion to override ... (?:passed|carried|adopted)']
  - FAILED: ['^sine die adjournment']
  - WITHDRAWN: ['^withdrawn by author']
  - RECONSIDERED: ['vote by which ... (?:passed|failed) ... expunged']

sessions:
  regular: '{year} Regular Session'
  regular_in_even_years: '{year} Fiscal Session'
  special: '{year} {nth} Extraordinary Session'
  known:
    2011: {year: 2011, convenes: 2011-01-10}
    2012F: {year: 2012, convenes: 2012-02-13, adjourns: 2012-03-09}
    2013: {year: 2013, convenes: 2013-01-14, adjourns: 2013-05-17}
    2013S1: {year: 2013, special: 1, convenes: 2013-10-17, adjourns: 2013-10-19}
    2014: {year: 2014, convenes: 2014-02-10, adjourns: 2014-03-19, title: 2014 Regular Session}
    2014F: {year: 2014, place: 2, convenes: 2014-02-10, adjourns: 2014-03-19}
    2014S2: {year: 2014, special: 1, nth: 2, convenes: 2014-06-30, adjourns: 2014-07-02}
    2015: {year: 2015, convenes: 2015-01-12}
    2015S1: {year: 2015, special: 1, convenes: 2015-05-26, adjourns: 2015-05-28}
    2016S2: {year: 2016, special: 1, nth: 2, convenes: 2016-04-06, adjourns: 2016-04-06}
    2016F: {year: 2016, convenes: 2016-04-13, adjourns: 2016-05-09}
    2016S3: {year: 2016, special: 2, nth: 3, convenes: 2016-05-19, adjourns: 2016-05-23}
    2017: {year: 2017, convenes: 2017-01-12}
    2017S1: {year: 2017, special: 1, convenes: 2017-05-01, adjourns: 2017-05-03}
    2018F: {year: 2018, convenes: 2018-02-12, adjourns: 2018-03-12}
    2018S2: {year: 2018, special: 1, nth: 2, convenes: 2018-03-13, adjourns: 2018-03-15}
    2019: {year: 2019, convenes: 2019-01-14}
    2020S1: {year: 2020, special: 1, convenes: 2020-03-26, adjourns: 2020-03-28}
    2020F: {year: 2020, convenes: 2020-04-08, adjourns: 2020-04-24}
    2021: {year: 2021, convenes: 2021-01-11, adjourns: 2021-10-15}
    2021S1: {year: 2021, special: 1, convenes: 2021-08-04, adjourns: 2021-08-06}
    2021S2: {year: 2021, special: 2, convenes: 2021-12-07, adjourns: 2021-12-09}
    2022F: {year: 2022, convenes: 2022-02-14, adjourns: 2022-03-15}
    2022S3: {year: 2022, special: 1, nth: 3, convenes: 2022-08-08, adjourns: 2022-08-12}
    2023: {year: 2023, convenes: 2023-01-09, adjourns: 2023-05-01}
    2023S1: {year: 2023, special: 1, convenes: 2023-08-08, adjourns: 2023-08-15}
    2024F: {year: 2024, convenes: 2024-04-10, adjourns: 2024-05-09}
    2024S2: {year: 2024, special: 1, nth: 2, convenes: 2024-06-17, adjourns: 2024-07-01}
    2025: {year: 2025, convenes: 2025-01-13, adjourns: 2025-04-11}
    2026F: {year: 2026, convenes: 2026-04-08, adjourns: 2026-05-01}
    2026S1: {year: 2026, special: 1, convenes: 2026-05-04, adjourns: 2026-08-15}
