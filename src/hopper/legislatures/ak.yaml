# Alaska
time_zone: America/Juneau

chambers:
  upper:
    name: Senate
    office: Alaska State Senate
    member: Senator
    presiding: [President, President Pro Tempore]
    seats:
      1: [A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T]
  lower:
    name: House
    office: Alaska State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..40]

procedure:
  override: joint session
  law_numbers: {'ch(?:apter)? (\d+) (\w*SLA) (\d+)': 'Chapter {} {} {}'}

wordings:
  - SENT_ON: ['^transmitted to(?: h)?(?: as amended)?$']
  - CONCURRED: ['^concur amendment of', '^recede (?:h )?amendment']
  # A resolution is sent to the governor too, and is then filed as a Legislative Resolve.
  - FILED: ['^permanently filed']
  - EFFECTIVE: ['^effective date of law']
  - REPORTED: ['^(?!f?cc |conference )(?:\w+|\w and \w) reported (?:#|committee substitute|hcs|scs)']
  # Sections that need a larger majority are voted on apart.
  - OTHER:
      - '^(?:effective date|cbrf|court rule|return to second|withdraw from|discharge from|ruled out of order)'
      - '^(?:moved|returned?|motion|advanced?|waive) ... (?:passed|failed)'
      # The chamber turns down a committee's substitute, and goes on with the bill.
      - '^failed to adopt ... (?:hcs|scs|committee substitute)'
      # Under a report, the members who signed it so. A report need have none.
      - '^do pass'

sessions:
  regular: '{number} Legislature'
  special: '{number} Legislature, {nth} Special Session'
  numbering: {number: 34, year: 2025}
  known:
    28: {year: 2013, until: 2014, convenes: 2013-01-15, adjourns: 2014-04-20}
    29: {year: 2015, until: 2016, convenes: 2015-01-19, adjourns: 2016-05-18}
    30: {year: 2017, until: 2018, convenes: 2017-01-16, adjourns: 2018-05-13}
    31: {year: 2019, until: 2020, convenes: 2019-01-21, adjourns: 2020-05-20}
    32: {year: 2021, until: 2022, convenes: 2021-01-19}
    33: {year: 2023, until: 2024, convenes: 2023-01-17, adjourns: 2024-05-15}
    34: {year: 2025, until: 2026, convenes: 2025-01-21}
