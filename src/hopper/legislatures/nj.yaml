# New Jersey
time_zone: America/New_York
elects_in_odd_years: true

chambers:
  upper:
    name: Senate
    office: New Jersey State Senate
    member: Senator
    presiding: [President, President Pro Tempore]
    seats:
      1: [1..40]
  lower:
    name: Assembly
    office: New Jersey State Assembly
    member: Assembly Member
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      2: [1..40]

bills:
  prefixes: {HB: H, SB: S, AB: A}

procedure:
  laws: [bill, joint resolution]
  law_numbers:
    'P\.L\.\s*(\d{4}),?\s*c\.\s*(\d+)': P.L. {}, c. {}
    'P\.L\.\s*(\d{4}),?\s*J\.?R\.?\W*(\d+)': P.L. {}, J.R. {}
  substitution: 'substituted by:? ([AS](?:[CJ]?R)? ?\d+)'

wordings:
  # A bill is withdrawn when its twin of the last session becomes law.
  - WITHDRAWN: ['^withdrawn (?:app|because approved)']
  - SIGNED: ['^approved(?: public law| with line item veto|$)']
  - ITEM_VETOED: ['^line item veto']
  - CONDITIONALLY_VETOED: ['^conditional veto']
  - OTHER: ['^substituted', 'governor recommended', 'govs recommended']
  - RETURNED_AMENDED: ['^received in the (?:senate|assembly) second reading on concurrence']
  - RECONSIDERED: ['^(?:rescind|reconsidered) vote']
  - PASSED: ['^(?:resolution )?passed (?:by the )?(?:assembly|senate)']

texts:
  struck_in_brackets: true

sessions:
  regular: '{number} Legislature'
  numbering: {number: 222, year: 2026}
  known:
    213: {year: 2008, until: 2009, convenes: 2008-01-12, adjourns: 2010-01-10}
    214: {year: 2010, until: 2011, convenes: 2010-01-12, adjourns: 2012-01-09}
    215: {year: 2012, until: 2013, convenes: 2012-01-10, adjourns: 2014-01-13}
    216: {year: 2014, until: 2015, convenes: 2014-01-15, adjourns: 2016-01-11}
    217: {year: 2016, until: 2017, convenes: 2016-01-12, adjourns: 2018-01-09}
    218: {year: 2018, until: 2019, convenes: 2018-01-09, adjourns: 2020-01-14}
    219: {year: 2020, until: 2021, convenes: 2020-01-14, adjourns: 2022-01-11}
    220: {year: 2022, until: 2023, convenes: 2022-01-11, adjourns: 2024-01-09}
    221: {year: 2024, until: 2025, convenes: 2024-01-09, adjourns: 2026-01-13}
    222: {year: 2026, until: 2027, convenes: 2026-01-13, adjourns: 2028-01-11}
