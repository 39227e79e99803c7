# Hawaii
time_zone: Pacific/Honolulu

chambers:
  upper:
    name: Senate
    office: Hawaii State Senate
    member: Senator
    presiding: [President, President Pro Tempore]
    seats:
      1: [1..25]
  lower:
    name: House
    office: Hawaii State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..51]

bills:
  kinds: {GM: resolution}

procedure:
  law_numbers: {'\bact 0*(\d+)': 'Act {}'}

wordings:
  - ITEM_VETOED: ['^vetoed ... (?:appropriations?|items?)', '^act # ... line item']
  # The act's line is the only record of the signature.
  - ENACTED: ['^became law without', '^act #']
  - OTHER: ['^(?:received )?notice of', 'public decision making', '^received from governor re recommended']
  - OTHER: ['^floor amendment no # offered', '^separated committee reported']
  - RETURNED_AMENDED: ['^returned from (?:house|senate) ... in amended form']
  - CONCURRED: ['^(?:house|senate) agrees (?:to|with)']
  - ATTESTED: ['^resolution adopted in final form']
  - PASSED: ['^confirmed ayes']

committees:
  # Of several that a line names, the first has the bill. Those joined by a stroke have it together.
  referrals: ['\bre(?:ferred|committed) to (?:the committee\(s\) on )?((?-i:[A-Z]{3}(?:/[A-Z]{3})*))\b']
  names:
    AEN: Agriculture and Environment
    AGR: Agriculture and Food Systems
    CAA: Culture and Arts
    CPC: Consumer Protection and Commerce
    CPN: Commerce and Consumer Protection
    ECD: Economic Development and Technology
    EDN: Education
    EDT: Economic Development and Tourism
    EDU: Education
    EEP: Energy and Environmental Protection
    EIG: Energy and Intergovernmental Affairs
    FIN: Finance
    GVO: Government Operations
    HED: Higher Education
    HHS: Health and Human Services
    HLT: Health
    HOU: Housing
    HRE: Higher Education
    HSG: Housing
    HSH: Human Services and Homelessness
    HWN: Hawaiian Affairs
    JDC: Judiciary
    JHA: Judiciary and Hawaiian Affairs
    LAB: Labor
    LBT: Labor and Technology
    LMG: Legislative Management
    PBS: Public Safety
    PSM: Public Safety and Military Affairs
    TCA: Transportation and Culture and the Arts
    TOU: Tourism
    TRN: Transportation
    TRS: Transportation
    WAL: Water and Land
    WAM: Ways and Means
    WLA: Water, Land, Culture and the Arts
    WTL: Water and Land

texts:
  struck_in_brackets: true

sessions:
  known:
    2011 Regular Session: {year: 2011, until: 2012, convenes: 2011-01-19, adjourns: 2012-05-03}
    2013 Regular Session: {year: 2013, convenes: 2013-01-16, adjourns: 2013-05-03}
    2014 Regular Session: {year: 2014, convenes: 2014-01-15, adjourns: 2014-05-02}
    2015 Regular Session: {year: 2015, convenes: 2015-01-21, adjourns: 2015-05-07}
    2016 Regular Session: {year: 2016, convenes: 2016-01-20, adjourns: 2016-05-05}
    2017 Regular Session: {year: 2017, convenes: 2017-01-18, adjourns: 2017-05-04}
    2018 Regular Session: {year: 2018, convenes: 2018-01-18, adjourns: 2018-05-03}
    2019 Regular Session: {year: 2019, convenes: 2019-01-16, adjourns: 2019-05-02}
    2020 Regular Session: {year: 2020, convenes: 2020-01-15, adjourns: 2020-07-10}
    2021 Regular Session: {year: 2021, convenes: 2021-01-20, adjourns: 2021-04-29}
    2022 Regular Session: {year: 2022, convenes: 2022-01-19, adjourns: 2022-05-05}
    2023 Regular Session: {year: 2023, convenes: 2023-01-18, adjourns: 2023-05-04}
    2024: {year: 2024, convenes: 2024-01-17, adjourns: 2024-05-02}
    2025: {year: 2025, convenes: 2025-01-15, adjourns: 2025-05-02}
    2026: {year: 2026, convenes: 2026-01-21, adjourns: 2026-05-08}
