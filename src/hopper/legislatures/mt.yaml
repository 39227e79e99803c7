# Montana
time_zone: America/Denver

chambers:
  upper:
    name: Senate
    office: Montana State Senate
    member: Senator
    presiding: [President, President Pro Tempore]
    seats:
      1: [1..50]
  lower:
    name: House
    office: Montana State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..100]

bills:
  prefixes: {HJR: HJ, SJR: SJ}

wordings:
  # After adjournment the secretary of state polls both chambers at once, by mail.
  - VETO_OVERRIDDEN by legislature:
      - '^veto overridden by legislature'
      - '^veto override (?:vote )?(?:passed|carried) in legislature'
  # A bill is a draft for months before it is introduced.
  - OTHER: ['^draft(?:er)?(?! died)']
  - RECONSIDERED: ['^reconsidered previous action']
  - RECALLED: ['^returned with governor (?:proposed )?amendment']
  - ITEM_VETOED: ['^returned with governor line item']
  - OTHER: ['veto override vote mail poll', '^second reading ... motion (?:to amendment )?failed', '^motion failed']
  - REPORTED: ['^committee (?:executive action|reported) bill not concurred']
  - DISAGREED: ['^third reading not passed as amended by']
  - CONFERENCE_ADOPTED: ['^third reading (?:free )?conference committee reported adopted']
  - AMENDED: ['^second reading (?:house|senate) amendment concurred']
  - OTHER: ['^second reading (?!not|indefinitely)(?:.* )?(?:concurred|adopted|passed)$']
  - PASSED: ['^third reading passed as amended by']
  - FAILED: ['^(?:second|third) reading not (?:passed|concurred)(?: as amended)?$']

committees:
  referrals: ['referred to committee - (?:\([hs]\) )?(.+)']

sessions:
  known:
    2011: {year: 2011, convenes: 2011-01-03, adjourns: 2011-04-28}
    2013: {year: 2013, convenes: 2013-01-07, adjourns: 2013-04-27}
    2015: {year: 2015, convenes: 2015-01-05, adjourns: 2015-04-28}
    2017: {year: 2017, convenes: 2017-01-02, adjourns: 2017-04-29}
    2019: {year: 2019, convenes: 2019-01-07, adjourns: 2019-04-29}
    2021: {year: 2021, convenes: 2021-01-04, adjourns: 2021-05-13}
    2023: {year: 2023, convenes: 2023-01-04, adjourns: 2023-05-02}
    2025: {year: 2025, convenes: 2025-01-06, adjourns: 2025-04-30}
