# Wyoming
time_zone: America/Denver

chambers:
  upper:
    name: Senate
    office: Wyoming State Senate
    member: Senator
    presiding: [President, President Pro Tempore]
    seats:
      1: [1..31]
  lower:
    name: House
    office: Wyoming State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..62]

bills:
  prefixes: {HJR: HJ, SJR: SJ}
  # Open States has given the Senate's measures to the House.
  origins: {SF: upper, SJ: upper}

wordings:
  - CONCURRED: ['^concur passed', '^recede from non concurrence(?! ... failed)']
  - RETURNED_AMENDED: ['^received for concurrence']
  - CONFERENCE_ADOPTED: ['^adopted \w* ?# #', '^adopted #']
  - ENROLLED: ['^assigned number (?:hea|sea|hejr|sejr)']
  - OTHER: ['^veto message received', '^bill number assigned', 'referred directly to']
  - RECONSIDERED: ['^third reading ... reconsideration motion passed']
  - FAILED: ['^failed introduced', '^no reported prior to']
  - VETO_OVERRIDDEN: ['^(?:motion to )?override ... passed', '^veto override passed']

committees:
  # A committee's number stands before its name. `HCOW` is the Committee of the Whole.
  referrals: ['refer(?:red)? to (?:[hs]\d\d - |[hs]cow$)(.*)']

sessions:
  regular: '{year} General Session'
  regular_in_even_years: '{year} Budget Session'
  known:
    2011: {year: 2011, convenes: 2011-01-11}
    2012: {year: 2012, convenes: 2012-02-13, adjourns: 2012-03-09}
    2013: {year: 2013, convenes: 2013-01-08, adjourns: 2013-02-27}
    2014: {year: 2014, convenes: 2014-02-10, adjourns: 2014-03-07}
    2015: {year: 2015, convenes: 2015-01-13, adjourns: 2015-03-12}
    2016: {year: 2016, convenes: 2016-02-08, adjourns: 2016-03-04}
    2017: {year: 2017, convenes: 2017-01-10, adjourns: 2017-03-03}
    2018: {year: 2018, convenes: 2018-02-12, adjourns: 2018-03-15}
    2019: {year: 2019, convenes: 2019-01-08, adjourns: 2019-02-28}
    2020: {year: 2020, convenes: 2020-02-10, adjourns: 2020-03-12}
    2020S1: {year: 2020, special: 1, convenes: 2020-05-15, adjourns: 2020-05-16}
    2021: {year: 2021, convenes: 2021-01-12, adjourns: 2021-04-07}
    2021S1: {year: 2021, special: 1, convenes: 2021-10-26, adjourns: 2021-11-03}
    2022: {year: 2022, convenes: 2022-02-14, adjourns: 2022-03-11}
    2023: {year: 2023, convenes: 2023-01-10, adjourns: 2023-03-10}
    2024: {year: 2024, convenes: 2024-02-12, adjourns: 2024-04-08}
    2025: {year: 2025, convenes: 2025-01-14, adjourns: 2025-03-15}
    2026: {year: 2026, convenes: 2026-02-09, adjourns: 2026-03-06}
