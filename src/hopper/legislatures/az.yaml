# Arizona
time_zone: America/Phoenix

chambers:
  upper:
    name: Senate
    office: Arizona State Senate
    member: Senator
    presiding: [President, President Pro Tempore]
    seats:
      1: [1..30]
  lower:
    name: House
    office: Arizona State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      2: [1..30]

procedure:
  law_numbers_in_versions: {'/legtext/.*/laws/0*(\d+)\.': 'Chapter {}'}

wordings:
  # The Committee of the Whole votes before the third reading, and a caucus decides nothing.
  - OTHER: ['caucus', 'committee of the whole action (?:retained|failed)']
  # Withdrawn from a committee.
  - OTHER: ['^with d$']
  - FILED: ['^transmit(?:ted)? to secretary of state']
  - SENT_ON: ['^transmit(?:ted)? to (?:house|senate)$']
  - CONCURRED: ['^(?:house|senate) concurred']
  - CONFERENCE_ADOPTED: ['^(?:house|senate) adopted conference']
  - PASSED: ['^passed (?:house|senate) (?:third|final) reading']
  - FAILED: ['^failed to pass (?:house|senate)']

sessions:
  regular: '{number} Legislature, {half} Regular Session'
  special: '{number} Legislature, {nth} Special Session'
  numbering: {number: 57, year: 2025}
  known:
    49th-1st-regular: {year: 2009, convenes: 2009-01-12, adjourns: 2009-07-01}
    49th-1st-special: {year: 2009, special: 1, convenes: 2009-01-28, adjourns: 2009-01-31}
    49th-2nd-special: {year: 2009, special: 2, convenes: 2009-05-21, adjourns: 2009-05-27}
    49th-3rd-special: {year: 2009, special: 3, convenes: 2009-07-06, adjourns: 2009-08-25}
    49th-4th-special: {year: 2009, special: 4, convenes: 2009-11-17, adjourns: 2009-11-23}
    49th-5th-special: {year: 2009, special: 5, convenes: 2009-12-17, adjourns: 2009-12-19}
    49th-2nd-regular: {year: 2010, convenes: 2010-01-11, adjourns: 2010-04-29}
    49th-6th-special: {year: 2010, special: 1, nth: 6, convenes: 2010-02-01, adjourns: 2010-02-11}
    49th-7th-special: {year: 2010, special: 2, nth: 7, convenes: 2010-03-08, adjourns: 2010-03-16}
    49th-8th-special: {year: 2010, special: 3, nth: 8, convenes: 2010-03-29, adjourns: 2010-04-01}
    49th-9th-special: {year: 2010, special: 4, nth: 9, convenes: 2010-08-09, adjourns: 2010-08-11}
    50th-1st-regular: {year: 2011, convenes: 2011-01-10, adjourns: 2011-04-20}
    50th-1st-special: {year: 2011, special: 1, convenes: 2011-01-19, adjourns: 2011-01-20}
    50th-2nd-special: {year: 2011, special: 2, convenes: 2011-02-14, adjourns: 2011-02-16}
    50th-3rd-special: {year: 2011, special: 3, convenes: 2011-06-10, adjourns: 2011-06-13}
    50th-4th-special: {year: 2011, special: 4, convenes: 2011-11-01, adjourns: 2011-11-01}
    50th-2nd-regular: {year: 2012, convenes: 2012-01-09, adjourns: 2012-05-03}
    51st-1st-regular: {year: 2013, convenes: 2013-01-14, adjourns: 2013-06-14}
    51st-1st-special: {year: 2013, special: 1, convenes: 2013-06-11, adjourns: 2013-06-14}
    51st-2nd-regular: {year: 2014, convenes: 2014-01-13, adjourns: 2014-04-24}
    51st-2nd-special: {year: 2014, special: 1, nth: 2, convenes: 2014-05-27, adjourns: 2014-05-29}
    52nd-1st-regular: {year: 2015, convenes: 2015-01-12, adjourns: 2015-04-02}
    52nd-1st-special: {year: 2015, special: 1, convenes: 2015-10-28, adjourns: 2015-10-30}
    52nd-2nd-regular: {year: 2016, convenes: 2016-01-11, adjourns: 2016-05-07}
    53rd-1st-regular: {year: 2017, convenes: 2017-01-09, adjourns: 2017-05-10}
    53rd-2nd-regular: {year: 2018, convenes: 2018-01-08, adjourns: 2018-05-04}
    53rd-1st-special: {year: 2018, special: 1, convenes: 2018-01-22, adjourns: 2018-01-25}
    54th-1st-regular: {year: 2019, convenes: 2019-01-14, adjourns: 2019-05-28}
    54th-2nd-regular: {year: 2020, convenes: 2020-01-13, adjourns: 2020-05-26}
    55th-1st-regular: {year: 2021, convenes: 2021-01-11, adjourns: 2021-06-30}
    55th-1st-special: {year: 2021, special: 1, convenes: 2021-06-15, adjourns: 2021-06-17}
    55th-2nd-regular: {year: 2022, convenes: 2022-01-10, adjourns: 2022-06-25}
    56th-1st-regular: {year: 2023, convenes: 2023-01-09, adjourns: 2023-07-31}
    56th-2nd-regular: {year: 2024, convenes: 2024-01-08, adjourns: 2024-06-15}
    57th-1st-regular: {year: 2025, convenes: 2025-01-13, adjourns: 2025-06-27}
    57th-2nd-regular: {year: 2026, convenes: 2026-01-12, adjourns: 2026-06-13}
