# Georgia
time_zone: America/New_York

chambers:
  upper:
    name: Senate
    office: Georgia State Senate
    member: Senator
    presiding: [President, Lieutenant Governor, President Pro Tempore]
    seats:
      1: [1..56]
  lower:
    name: House
    office: Georgia State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..180]

bills:
  # The suffix of a special session, as in `HB1EX`.
  respellings: {'EX\d?$': ''}

procedure:
  law_numbers: {'\bact (\d+(?:EX\d?)?)': 'Act {}'}

wordings:
  # "Date Signed by Governor" dates a veto too. The veto's own line, and the lack of an act number, tell which.
  - VETOED: ['^veto #']
  - EFFECTIVE_THAT_DAY: ['^effective date$']
  - RETURNED_AMENDED: ['^(?:house|senate) agreed (?:house|senate) amendment or substitute as']
  - CONCURRED: ['^(?:house|senate) agreed (?:house|senate) amendment or substitute']
  # To engross a bill is to bar amendments to it.
  - OTHER: ['^(?:house|senate) (?:engrossed|notice to reconsider)']
  - PASSED: ['^senate reconsidered passed adopted']
  - FAILED: ['^senate (?:reconsidered|local) lost']
  # The House reads a bill a second time once it is in committee, and records no referral.
  - REFERRED: ['^(?:house|senate) withdrawn referred', '^house second reading$']

sessions:
  known:
    2011_12: {year: 2011, until: 2012, convenes: 2011-01-10, adjourns: 2012-03-29}
    2011_ss: {year: 2011, special: 1, convenes: 2011-08-15, adjourns: 2011-08-15}
    2013_14: {year: 2013, until: 2014, convenes: 2013-01-14, adjourns: 2014-03-20}
    2015_16: {year: 2015, until: 2016, convenes: 2015-01-12, adjourns: 2016-03-24}
    2017_18: {year: 2017, until: 2018, convenes: 2017-01-09, adjourns: 2018-03-29}
    2018_ss: {year: 2018, special: 1, convenes: 2018-11-13, adjourns: 2018-11-17}
    2019_20: {year: 2019, until: 2020, convenes: 2019-01-14, adjourns: 2020-06-26}
    2020_ss: {year: 2020, special: 1, convenes: 2020-03-16, adjourns: 2020-03-16}
    2021_22: {year: 2021, until: 2022, convenes: 2021-01-11, adjourns: 2022-04-04}
    2021_ss: {year: 2021, special: 1, convenes: 2021-11-03, adjourns: 2021-11-22}
    2023_24: {year: 2023, until: 2024, convenes: 2023-01-09, adjourns: 2024-04-02}
    2023_ss: {year: 2023, special: 1, convenes: 2023-11-29, adjourns: 2023-12-07}
    2025_26: {year: 2025, until: 2026, convenes: 2025-01-13, adjourns: 2026-04-02}
    2026_ss: {year: 2026, special: 1, convenes: 2026-06-17, adjourns: 2026-12-13}
