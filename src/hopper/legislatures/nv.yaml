# Nevada
time_zone: America/Los_Angeles

chambers:
  upper:
    name: Senate
    office: Nevada State Senate
    member: Senator
    presiding: [President, Lieutenant Governor, President Pro Tempore]
    seats:
      1: [1..21]
  lower:
    name: Assembly
    office: Nevada State Assembly
    member: Assembly Member
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..42]

bills:
  # Taken up from the last regular session: `SB272*` to the state, `SB272-82` to Open States, `SB272A` to LegiScan.
  respellings: {'(?<=\d)(?:\*|-\d\d|-\d{4})$': 'A'}

procedure:
  several_steps_a_line: true

wordings:
  - RECEIVED: ['^in (?:assembly|senate)$']
  # A veto after adjournment is taken up by the next regular session.
  - OTHER: ['veto message', '^returned from secretary of state', '^(?:preamble|title) (?:adopted|approved)']
  - EFFECTIVE: ['^effective']
  - FILED: ['^enrolled and delivered to secretary of state']

texts:
  struck_in_brackets: true
  added_in_italics: true

sessions:
  regular: '{number} Session'
  special: '{nth} Special Session'
  numbering: {number: 83, year: 2025}
  known:
    75: {year: 2009, convenes: 2009-02-02, adjourns: 2009-06-02}
    2010Special26: {year: 2010, special: 1, nth: 26, convenes: 2010-02-23, adjourns: 2010-03-01}
    76: {year: 2011, convenes: 2011-02-07, adjourns: 2011-06-06}
    77: {year: 2013, convenes: 2013-02-04, adjourns: 2013-06-03}
    2013Special27: {year: 2013, special: 1, nth: 27, convenes: 2013-06-04, adjourns: 2013-06-04}
    2014Special28: {year: 2014, special: 1, nth: 28, convenes: 2014-09-10, adjourns: 2014-09-11}
    78: {year: 2015, convenes: 2015-02-15, adjourns: 2015-06-01}
    2015Special29: {year: 2015, special: 1, nth: 29, convenes: 2015-12-16, adjourns: 2015-12-19}
    2016Special30: {year: 2016, special: 1, nth: 30, convenes: 2016-10-10, adjourns: 2016-10-14}
    79: {year: 2017, convenes: 2017-02-06, adjourns: 2017-06-06}
    80: {year: 2019, convenes: 2019-02-04, adjourns: 2019-06-04}
    2020Special31: {year: 2020, special: 1, nth: 31, convenes: 2020-07-08, adjourns: 2020-07-19}
    2020Special32: {year: 2020, special: 2, nth: 32, convenes: 2020-07-31, adjourns: 2020-08-06}
    81: {year: 2021, convenes: 2021-02-01, adjourns: 2021-06-01}
    2021Special33: {year: 2021, special: 1, nth: 33, convenes: 2021-11-12, adjourns: 2021-11-16}
    82: {year: 2023, convenes: 2023-02-01, adjourns: 2023-06-01}
    2023Special34: {year: 2023, special: 1, nth: 34, convenes: 2023-06-06, adjourns: 2023-06-06}
    2023Special35: {year: 2023, special: 2, nth: 35, convenes: 2023-06-07, adjourns: 2023-06-14}
    83: {year: 2025, convenes: 2025-02-01, adjourns: 2025-06-01}
    2025Special36: {year: 2025, special: 1, nth: 36, convenes: 2025-11-13, adjourns: 2025-11-21}
