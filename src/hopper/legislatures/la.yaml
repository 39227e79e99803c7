# Louisiana
time_zone: America/Chicago
elects_in_odd_years: true

chambers:
  upper:
    name: Senate
    office: Louisiana State Senate
    member: Senator
    presiding: [President, President Pro Tempore]
    seats:
      1: [1..39]
  lower:
    name: House
    office: Louisiana State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..105]

procedure:
  law_numbers: {'\bact no\.? (\d+)': 'Act {}'}

wordings:
  # Some vetoes have no other line.
  - VETOED: ['^veto message received']
  - VETO_OVERRIDDEN: ['veto overridden', 'having received a two thirds vote ... veto was overridden']
  # A concurrent resolution is concurred in by the second chamber, which may amend it in the same line.
  - PASSED: ['read by title (?:and |rules suspended )?concurred in']
  - CONCURRED: ['amendment (?:proposed by the house )?(?:read and )?concurred in']
  - DISAGREED: ['(?:senate amendment|amendment proposed by the house) (?:read and )?rejected']
  - CONFERENCE_ADOPTED:
      - 'conference committee reported (?:read )?(?:.* )?(?:was )?adopted$'
      - 'conference committee reported read adopted'
  - ENROLLED: ['^received from the (?:senate|house) without amendment']
  - OTHER: ['^notice (?:house|senate|of)', '^becomes \w+ #']
  - FAILED: ['involuntarily deferred', 'final passage ... failed to pass']

committees:
  # The Legislative Bureau checks the drafting, and is no committee.
  referrals: ['referred to the legislative bureau()', 'to the (committee on judiciary [abc])\b']

sessions:
  special: '{year} {nth} Extraordinary Session'
  known:
    2009: {year: 2009}
    2010: {year: 2010, convenes: 2010-03-29, adjourns: 2010-06-21}
    2011: {year: 2011, convenes: 2011-04-25, adjourns: 2011-06-23}
    2011 1st Extraordinary Session: {year: 2011, special: 1, convenes: 2011-03-20, adjourns: 2011-04-13}
    2012: {year: 2012, convenes: 2012-03-12, adjourns: 2012-06-04}
    2013: {year: 2013, convenes: 2013-04-08, adjourns: 2013-06-06}
    2014: {year: 2014, convenes: 2014-03-10, adjourns: 2014-06-02}
    2015: {year: 2015, convenes: 2015-04-13, adjourns: 2015-06-11}
    2016: {year: 2016, convenes: 2016-03-14, adjourns: 2016-06-06}
    2016 1st Extraordinary Session: {year: 2016, special: 1, convenes: 2016-02-14, adjourns: 2016-03-09}
    2016 2nd Extraordinary Session: {year: 2016, special: 2, convenes: 2016-06-06, adjourns: 2016-06-23}
    2017: {year: 2017, convenes: 2017-04-10, adjourns: 2017-06-08}
    2017 1st Extraordinary Session: {year: 2017, special: 1, convenes: 2017-02-13, adjourns: 2017-02-22}
    2017 2nd Extraordinary Session: {year: 2017, special: 2, convenes: 2017-06-08, adjourns: 2017-06-16}
    2018: {year: 2018, convenes: 2018-03-12, adjourns: 2018-05-18}
    2018 1st Extraordinary Session: {year: 2018, special: 1, convenes: 2018-02-19, adjourns: 2018-03-05}
    2018 2nd Extraordinary Session: {year: 2018, special: 2, convenes: 2018-05-22, adjourns: 2018-06-04}
    2018 3rd Extraordinary Session: {year: 2018, special: 3, convenes: 2018-06-18, adjourns: 2018-06-24}
    2019: {year: 2019, convenes: 2019-04-08, adjourns: 2019-06-06}
    2020: {year: 2020, convenes: 2020-03-09, adjourns: 2020-06-01}
    2020s1: {year: 2020, special: 1, convenes: 2020-06-01, adjourns: 2020-06-30}
    2020s2: {year: 2020, special: 2, convenes: 2020-09-28, adjourns: 2020-10-23}
    2021: {year: 2021, convenes: 2021-04-12, adjourns: 2021-06-10}
    2022: {year: 2022, convenes: 2022-03-14, adjourns: 2022-06-06}
    2022s1: {year: 2022, special: 1, convenes: 2022-02-01, adjourns: 2022-02-18}
    2022s2: {year: 2022, special: 2, convenes: 2022-06-15, adjourns: 2022-06-18}
    2023: {year: 2023, convenes: 2023-04-10, adjourns: 2023-06-08}
    2023s1: {year: 2023, special: 1, convenes: 2023-01-30, adjourns: 2023-02-05}
    2024: {year: 2024, convenes: 2024-03-11, adjourns: 2024-06-03}
    2024s1: {year: 2024, special: 1, convenes: 2024-01-15, adjourns: 2024-01-23}
    2024s2: {year: 2024, special: 2, convenes: 2024-02-19, adjourns: 2024-03-06}
    2024s3: {year: 2024, special: 3, convenes: 2024-11-01, adjourns: 2024-11-29}
    2025: {year: 2025, convenes: 2025-04-14, adjourns: 2025-06-12}
    2025s1: {year: 2025, special: 1, convenes: 2025-10-23, adjourns: 2025-10-24}
    2026: {year: 2026, convenes: 2026-03-09, adjourns: 2026-06-01}
