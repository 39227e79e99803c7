# Michigan
time_zone: America/Detroit

chambers:
  upper:
    name: Senate
    office: Michigan State Senate
    member: Senator
    presiding: [President, Lieutenant Governor, President Pro Tempore]
    seats:
      1: [1..38]
  lower:
    name: House
    office: Michigan State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..110]

procedure:
  law_numbers: {"\\bPA 0*(\\d+)'(\\d\\d)": 'Public Act {} of 20{}'}

wordings:
  # The Senate's receipt of a bill repeats what the House did with it.
  - SENT_ON: ['^(?:passed|adopted) by (?:house|senate)', '^conference reported adopted by (?:house|senate)']
  - RETURNED_AMENDED: ['^returned from senate with (?:substitute|amendment)']
  - CONCURRED: ['^(?:house|senate) (?:substitute|amendment) (?:\w+ # )?concurred in(?! as)']
  - ITEM_VETOED: ['^disapproved line items?']
  - VETOED: ['^vetoed by']
  - POCKET_VETOED: ['^pocket veto']

sessions:
  regular: '{number} Legislature'
  numbering: {number: 103, year: 2025}
  known:
    2011-2012: {year: 2011, until: 2012, convenes: 2011-01-12, adjourns: 2012-12-27}
    2013-2014: {year: 2013, until: 2014, convenes: 2013-01-09, adjourns: 2014-12-31}
    2015-2016: {year: 2015, until: 2016, convenes: 2015-01-14, adjourns: 2016-12-31}
    2017-2018: {year: 2017, until: 2018, convenes: 2017-01-11, adjourns: 2018-12-28}
    2019-2020: {year: 2019, until: 2020, convenes: 2019-01-09, adjourns: 2020-12-31}
    2021-2022: {year: 2021, until: 2022, convenes: 2021-01-13, adjourns: 2022-12-22}
    2023-2024: {year: 2023, until: 2024, convenes: 2023-01-11, adjourns: 2024-12-22}
    2025-2026: {year: 2025, until: 2026, convenes: 2025-01-08, adjourns: 2026-12-31}
