# Kentucky
time_zone: America/New_York

chambers:
  upper:
    name: Senate
    office: Kentucky State Senate
    member: Senator
    presiding: [President, President Pro Tempore]
    seats:
      1: [1..38]
  lower:
    name: House
    office: Kentucky State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..100]

procedure:
  laws: [bill, joint resolution]

wordings:
  # Vendors file a line that names no chamber under the bill's own, even while the other has the bill.
  - RECEIVED: ['^received in (?:house|senate)']
  - CHAPTERED: ['^filed without governor signature']
  - ITEM_OVERRIDDEN:
      - '^(?:line )?(?:item )?veto (?:partially )?overridden in part'
      - '^line (?:item )?veto (?:partially )?overridden'
  - OTHER: ['^posted for', '^governor delivered bill']

committees:
  referrals: ['reading, to (rules)\b', '^reported .*, to (rules)\b', '^returned to (.+ \([hs]\))$']
  names:
    Elections, Const. Amendments & Intergovernmental Affairs: Elections, Constitutional Amendments and Intergovernmental Affairs

texts:
  struck_in_brackets: true

sessions:
  special: '{year} Extraordinary Session'
  known:
    2011 Regular Session: {year: 2011, convenes: 2011-01-04, adjourns: 2011-03-09}
    2011SS: {year: 2011, special: 1, convenes: 2011-03-14, adjourns: 2011-04-06}
    2012RS: {year: 2012, convenes: 2012-01-03, adjourns: 2012-04-12}
    2012SS: {year: 2012, special: 1, convenes: 2012-04-16, adjourns: 2012-04-20}
    2013RS: {year: 2013, convenes: 2013-01-08, adjourns: 2013-03-26}
    2013SS: {year: 2013, special: 1, convenes: 2013-08-19, adjourns: 2013-08-19}
    2014RS: {year: 2014, convenes: 2014-01-07, adjourns: 2014-04-15}
    2015RS: {year: 2015, convenes: 2015-01-06, adjourns: 2015-03-25}
    2016RS: {year: 2016, convenes: 2016-01-05, adjourns: 2016-04-12}
    2017RS: {year: 2017, convenes: 2017-01-03, adjourns: 2017-03-30}
    2018RS: {year: 2018, convenes: 2018-01-02, adjourns: 2018-04-14}
    2018SS: {year: 2018, special: 1, convenes: 2018-12-19}
    2019RS: {year: 2019, convenes: 2019-01-08, adjourns: 2019-03-28}
    2019SS: {year: 2019, special: 1, convenes: 2019-07-19, adjourns: 2019-07-24}
    2020RS: {year: 2020, convenes: 2020-01-07, adjourns: 2020-04-15}
    2021RS: {year: 2021, convenes: 2021-01-05, adjourns: 2021-03-30}
    2021SS: {year: 2021, special: 1, convenes: 2021-09-07, adjourns: 2021-09-09}
    2022RS: {year: 2022, convenes: 2022-01-05, adjourns: 2022-04-14}
    2022SS: {year: 2022, special: 1, convenes: 2022-08-24}
    2023RS: {year: 2023, convenes: 2023-01-03, adjourns: 2023-03-30}
    2024RS: {year: 2024, convenes: 2024-01-02, adjourns: 2024-04-15}
    2025RS: {year: 2025, convenes: 2025-01-07, adjourns: 2025-04-15}
    2026RS: {year: 2026, convenes: 2026-01-06, adjourns: 2026-04-15}
