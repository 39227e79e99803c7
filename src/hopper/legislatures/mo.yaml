# Missouri
time_zone: America/Chicago

chambers:
  upper:
    name: Senate
    office: Missouri State Senate
    member: Senator
    presiding: [President, Lieutenant Governor, President Pro Tem]
    seats:
      1: [1..34]
  lower:
    name: House
    office: Missouri State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..163]

wordings:
  - ATTESTED: ['^truly agreed to and finally passed', '^signed by (?:house speaker|senate president|president pro tem)']
  - ENACTED: ['^governor took no action', '^no action taken by governor']
  - VETO_OVERRIDDEN by legislature: ['^legislature voted to override']
  - VETO_OVERRIDDEN: ['^passed over veto', 'adopt(?:ed|s) ... motion to override', 'motion to override ... adopted']
  - VETO_SUSTAINED: ['^failed to pass over veto']
  - OTHER:
      - '^no motion made to override'
      - '^message received from the governor pursuant'
      - '^title of bill'
      - '^emergency clause'
  # Perfection is the stage of amendment, before the third reading.
  - OTHER: ['^(?:taken up for )?perfect(?:ed|ion)', '^reported truly perfected']
  - OTHER: ['^(?:ss|substitute motion) offered', '^message received from', '^returned to the committee of origin']
  # Substitutes and amendments go by their initials.
  - AMENDED: ['^(?:hcs|scs|hs|ss|ha|sa) (?:.* )?adopted']
  - INTRODUCED: ['^reported to the (?:house|senate) and first read']
  - RETURNED_AMENDED: ['^reported to the (?:house|senate) with']
  - DISAGREED: ['^(?:(?:house|senate) )?refuses to (?:adopt|concur|recede)']
  - PASSED: ['third read and passed']
  - CONCURRED: ['^concur(?:s|red) in', '^house adopts h(?: ayes .*| #)?$']
  - FAILED: ['third read and defeated', '^defeated']

committees:
  # The Senate's clerks put the chamber's letter before the name.
  referrals: ['referred (?-i:[HS]) (.+)']

texts:
  struck_in_brackets: true
  added_in_bold: true

sessions:
  special: '{year} {nth} Extraordinary Session'
  known:
    2019: {year: 2019, convenes: 2019-01-09, adjourns: 2019-05-29}
    2019S1: {year: 2019, special: 1, convenes: 2019-09-09, adjourns: 2019-09-25}
    2020: {year: 2020, convenes: 2020-01-08, adjourns: 2020-05-27}
    2020S1: {year: 2020, special: 1, convenes: 2020-07-27, adjourns: 2020-09-16}
    2020S2: {year: 2020, special: 2, convenes: 2020-11-05, adjourns: 2020-12-10}
    2021: {year: 2021, convenes: 2021-01-06, adjourns: 2021-05-25}
    2021S1: {year: 2021, special: 1, convenes: 2021-06-23, adjourns: 2021-06-30}
    2022: {year: 2022, convenes: 2022-01-05, adjourns: 2022-05-13}
    2022S1: {year: 2022, special: 1, convenes: 2022-09-15}
    2023: {year: 2023, convenes: 2023-01-04, adjourns: 2023-05-14}
    2024: {year: 2024, convenes: 2024-01-03, adjourns: 2024-05-17}
    2025: {year: 2025, convenes: 2025-01-08, adjourns: 2025-05-16}
    2025S1: {year: 2025, special: 1, convenes: 2025-06-02, adjourns: 2025-06-13}
    2025S2: {year: 2025, special: 2, convenes: 2025-09-03, adjourns: 2025-09-13}
    2026: {year: 2026, convenes: 2026-01-07, adjourns: 2026-05-15}
