# Virginia
time_zone: America/New_York
elects_in_odd_years: true

chambers:
  upper:
    name: Senate
    office: Virginia State Senate
    member: Senator
    presiding: [President, Lieutenant Governor, President pro Tempore]
    seats:
      1: [1..40]
  lower:
    name: House
    office: Virginia State House of Delegates
    member: Delegate
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..100]

bills:
  prefixes: {HJR: HJ, SJR: SJ}

wordings:
  # The governor may return a bill with changes. If both chambers take them, it is law without a second signature.
  - ENACTED: ['^enacted chapter']
  - CHAPTERED: ['^acts of assembly chapter']
  - RECALLED: ['^governor (?:recommended|substitute) (?:received|printed)']
  - OTHER:
      - 'governor (?:recommended|amendment)'
      - '^requires # affirmative'
      - '^vote'
      - '^passed by for the'
      - '^subcommittee'
      - '^passed in enrolled form ... (?:rejected|failed)'
      - 'amendment ... passed by'
  - VETO_OVERRIDDEN: ['passed in enrolled form ... overr\w+', '^(?:house|senate) overrode']
  # A chamber that will not have the governor's changes may pass the bill again as it was.
  - PASSED: ['^passed in enrolled form']
  - CONCURRED: ['^(?:house|senate) (?:amendment|substitute)(?: with amendment)? agreed to by (?:house|senate)']
  - DISAGREED:
      - '^(?:house|senate) (?:amendment|substitute)(?: with amendment)? rejected by (?:house|senate)'
      - 'requested (?:second )?conference committee'
  - FAILED:
      - '^(?:tabled|left) in'
      - '^passed by (?:in .* )?with letter'
      - '^failed to (?:pass|reported)'
      - '^incorporated (?:by|into)'
      - '^(?:no further action taken|defeated by)'
  - WITHDRAWN: ['^stricken (?:at (?:the )?request of patron|from docket)']
  - RECONSIDERED: ['^reconsideration of (?:house |senate )?passage agreed to']
  - PASSED: ['^agreed to by (?:house|senate)']

committees:
  referrals: ['^rereferred from .+? to (.+?)(?: \(.*)?$']

texts:
  added_in_italics: true

sessions:
  known:
    2010: {year: 2010, convenes: 2010-01-13, adjourns: 2010-03-13}
    2011: {year: 2011, convenes: 2011-01-12, adjourns: 2011-03-27}
    2011specialI: {year: 2011, special: 1, convenes: 2011-06-09, adjourns: 2011-07-29}
    2012: {year: 2012, convenes: 2012-01-11, adjourns: 2012-03-10}
    2012specialI: {year: 2012, special: 1, convenes: 2012-03-10, adjourns: 2012-06-20}
    2013: {year: 2013, convenes: 2013-01-09, adjourns: 2013-02-25}
    2013specialI: {year: 2013, special: 1, convenes: 2013-04-03, adjourns: 2013-04-03}
    2014: {year: 2014, convenes: 2014-01-09, adjourns: 2014-03-10}
    2014specialI: {year: 2014, until: 2015, special: 1, convenes: 2014-03-24, adjourns: 2015-01-14}
    2015: {year: 2015, convenes: 2015-01-14, adjourns: 2015-02-27}
    2015specialI: {year: 2015, special: 1, convenes: 2015-08-17, adjourns: 2015-08-17}
    2016: {year: 2016, convenes: 2016-01-13, adjourns: 2016-03-12}
    2017: {year: 2017, convenes: 2017-01-11, adjourns: 2017-02-25}
    2018: {year: 2018, convenes: 2018-01-10, adjourns: 2018-03-10}
    2018specialI: {year: 2018, special: 2, nth: 1, convenes: 2018-08-30, adjourns: 2018-11-30}
    2019: {year: 2019, convenes: 2019-01-09, adjourns: 2019-02-24}
    2019specialI: {year: 2019, special: 1, convenes: 2019-07-09, adjourns: 2019-07-09}
    2020: {year: 2020, convenes: 2020-01-08, adjourns: 2020-03-12}
    2020specialI: {year: 2020, special: 1, convenes: 2020-08-18, adjourns: 2020-11-09}
    2021: {year: 2021, convenes: 2021-01-13, adjourns: 2021-03-08}
    2021S2: {year: 2021, special: 1, nth: 2, convenes: 2021-08-02, adjourns: 2021-11-01}
    2022: {year: 2022, convenes: 2022-01-12, adjourns: 2022-03-12}
    2022S1: {year: 2022, special: 1, convenes: 2022-04-04, adjourns: 2022-05-04}
    2023: {year: 2023, convenes: 2023-01-11, adjourns: 2023-03-11}
    2023S1: {year: 2023, special: 1, convenes: 2023-08-05, adjourns: 2023-08-13}
    2024: {year: 2024, convenes: 2024-01-10, adjourns: 2024-03-09}
    2024S1: {year: 2024, special: 1, convenes: 2024-05-13, adjourns: 2024-05-20}
    2025: {year: 2025, convenes: 2025-01-08, adjourns: 2025-02-22}
    2026: {year: 2026, convenes: 2026-01-14, adjourns: 2026-03-14}
    2026S1: {year: 2026, special: 1, convenes: 2026-04-23}
    2027: {year: 2027, convenes: 2027-01-13, adjourns: 2027-02-27}
