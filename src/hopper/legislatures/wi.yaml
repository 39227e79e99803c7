# Wisconsin
time_zone: America/Chicago

chambers:
  upper:
    name: Senate
    office: Wisconsin State Senate
    member: Senator
    presiding: [President, President Pro Tempore]
    seats:
      1: [1..33]
  lower:
    name: Assembly
    office: Wisconsin State Assembly
    member: Assembly Member
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..99]

procedure:
  law_numbers: {'(\d{4}) wisconsin act (\d+)': '{} Wisconsin Act {}'}

wordings:
  # Whatever is left at the end of the last floor period fails under the session's schedule.
  - FAILED: ['^failed to (?:pass|adopt|concur in) pursuant to', '^refused concurrence']
  - FILED: ['enrolled joint resolution #', '^deposited in the office of the secretary of state']
  - CHAPTERED: ['^published #$']
  - RETURNED_AMENDED: ['^received from (?:assembly|senate) amended and concurred in']
  - INTRODUCED: ['^received from (?:assembly|senate)$']
  - ENROLLED: ['^received from (?:assembly|senate) concurred in$']
  - CONCURRED: ['^(?:assembly|senate) (?:substitute )?amendment # concurred in']

sessions:
  known:
    2009 Regular Session: {year: 2009, until: 2010, convenes: 2009-01-13, adjourns: 2011-01-03}
    June 2009 Special Session:
      {year: 2009, special: 1, convenes: 2009-06-27, adjourns: 2009-06-27, title: June 2009 Special Session}
    December 2009 Special Session:
      {year: 2009, special: 2, convenes: 2009-12-16, adjourns: 2009-12-16, title: December 2009 Special Session}
    2011 Regular Session: {year: 2011, until: 2012, convenes: 2011-01-11, adjourns: 2013-01-07}
    January 2011 Special Session:
      {year: 2011, special: 1, convenes: 2011-01-18, adjourns: 2011-05-11, title: January 2011 Special Session}
    September 2011 Special Session:
      {year: 2011, special: 2, convenes: 2011-10-25, adjourns: 2011-11-03, title: September 2011 Special Session}
    2013 Regular Session: {year: 2013, until: 2014, convenes: 2013-01-07, adjourns: 2014-01-13}
    October 2013 Special Session:
      {year: 2013, special: 1, convenes: 2013-10-15, adjourns: 2013-11-12, title: October 2013 Special Session}
    December 2013 Special Session:
      {year: 2013, special: 2, convenes: 2013-12-04, adjourns: 2013-12-20, title: December 2013 Special Session}
    January 2014 Special Session:
      {year: 2014, special: 1, convenes: 2014-02-11, adjourns: 2014-03-24, title: January 2014 Special Session}
    2015 Regular Session: {year: 2015, until: 2016, convenes: 2015-01-05, adjourns: 2016-01-11}
    2017 Regular Session: {year: 2017, until: 2018, convenes: 2017-01-03, adjourns: 2018-05-09}
    January 2017 Special Session:
      {year: 2017, special: 1, convenes: 2017-01-05, adjourns: 2017-06-14, title: January 2017 Special Session}
    August 2017 Special Session:
      {year: 2017, special: 2, convenes: 2017-08-01, adjourns: 2017-09-14, title: August 2017 Special Session}
    January 2018 Special Session:
      {year: 2018, special: 1, convenes: 2018-01-18, adjourns: 2018-02-27, title: January 2018 Special Session}
    March 2018 Special Session:
      {year: 2018, special: 2, convenes: 2018-03-15, adjourns: 2018-03-29, title: March 2018 Special Session}
    2019: {year: 2019, until: 2020, convenes: 2019-01-07, adjourns: 2020-05-27}
    2021: {year: 2021, until: 2022, convenes: 2021-01-04, adjourns: 2022-05-27}
    2021S1: {year: 2021, special: 1, convenes: 2021-01-19, adjourns: 2021-02-21, title: January 2021 Special Session}
    2023: {year: 2023, until: 2024, convenes: 2023-01-03, adjourns: 2024-05-25}
    2023S1: {year: 2023, special: 1, convenes: 2023-09-20, adjourns: 2023-09-22, title: September 2023 Special Session}
    2025: {year: 2025, until: 2026, convenes: 2025-01-06, adjourns: 2026-05-25}
    2026S1: {year: 2026, special: 1, convenes: 2026-05-13, adjourns: 2026-05-25, title: May 2026 Special Session}
