# Tennessee
time_zone: America/Chicago

chambers:
  upper:
    name: Senate
    office: Tennessee State Senate
    member: Senator
    presiding: [Speaker, Lieutenant Governor, Speaker Pro Tempore]
    seats:
      1: [1..33]
  lower:
    name: House
    office: Tennessee State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..99]

procedure:
  law_numbers:
    '^pub\. ch\. (\d+)': Public Chapter {}
    '^pr\. ch\. (\d+)': Private Chapter {}
  # Nearly every bill is filed in both chambers, and the second to vote takes up the first one's.
  substitution: '^comp\. (?:[HS](?:B|JR) subst|became)|^companion \w+ bill substituted|^h\. subst\..* (SJR ?\d+)'

wordings:
  - TWIN_ENACTED: ['^companion became (?:public|pr) chapter']
  - CHAPTERED: ['^(?:public|pr) chapter #']
  - ENACTED: ['^returned by governor without signature']
  - OTHER: ['^companion', '^substitute (?:for|and concurred in sjr)', 'substituted', '^passed on second consideration held']
  - CONCURRED: ['^concurred (?!as )(?:.* )?amendment', '^concurred in (?:h|s) amendment']
  # Few lines name their chamber, but each chamber's clerks have their own short forms.
  - PASSED by lower: ['^r s (?:introduced )?(?:adopted|concurred)', '^(?:adopted|concurred) as amendment ayes']
  - PASSED by upper: ['^rules suspended (?:adopted|concurred)', '^(?:adopted|concurred) as amended ayes']
  - ENROLLED by upper: ['^enrolled and ready for signatures']
  - AMENDED by upper: ['^senate adopted amendment']
  - REPORTED by upper: ['^recommended for (?:passage|adoption|concurrence) ... senate']
  - REFERRED by upper: ['^referred to senate ... (?:sub)?committee$']
  - INTRODUCED by upper: ['^(?:introduced|received from house) passed on first consideration']
  - OTHER by upper: ['^(?:placed on|action deferred in|recalled from) senate', '^senate reset']
  - RECALLED: ['^governor returned']

committees:
  referrals: ['^assigned to s/c (.+)', '\brefer (?:to )?(senate .+?committee)\b']
  names:
    Senate Energy, Ag., and Nat. Resources Committee: Senate Energy, Agriculture and Natural Resources Committee

sessions:
  regular: '{number} General Assembly'
  special: '{number} General Assembly, {nth} Extraordinary Session'
  numbering: {number: 114, year: 2025}
  known:
    107: {year: 2011, until: 2012, convenes: 2011-01-11, adjourns: 2012-05-01}
    108: {year: 2013, until: 2014, convenes: 2013-01-08, adjourns: 2014-04-18}
    109: {year: 2015, until: 2016, convenes: 2015-01-13, adjourns: 2016-04-22}
    109s1: {year: 2016, special: 1, convenes: 2016-02-01, adjourns: 2016-02-29}
    109s2: {year: 2016, special: 2, convenes: 2016-09-12, adjourns: 2016-09-14}
    110: {year: 2017, until: 2018, convenes: 2017-01-10, adjourns: 2018-04-25}
    111: {year: 2019, until: 2020, convenes: 2019-01-08, adjourns: 2020-06-19}
    111S1: {year: 2019, special: 1, convenes: 2019-08-23, adjourns: 2019-08-23}
    111S2: {year: 2020, special: 1, nth: 2, convenes: 2020-08-11, adjourns: 2020-08-11}
    112: {year: 2021, until: 2022, convenes: 2021-01-12}
    112S2: {year: 2021, special: 1, nth: 2, convenes: 2021-10-18, adjourns: 2021-11-17}
    112S3: {year: 2021, special: 2, nth: 3, convenes: 2021-10-27, adjourns: 2021-10-30}
    113: {year: 2023, until: 2024, convenes: 2023-01-10, adjourns: 2024-04-25}
    113S1: {year: 2023, special: 1, convenes: 2023-08-09, adjourns: 2023-08-29}
    114: {year: 2025, until: 2026, convenes: 2025-01-14, adjourns: 2026-04-25}
    114S1: {year: 2025, special: 1, convenes: 2025-01-27, adjourns: 2025-01-31}
    114S2: {year: 2026, special: 1, nth: 2, convenes: 2026-05-05, adjourns: 2026-05-08}
