# North Dakota
time_zone: America/Chicago

chambers:
  upper:
    name: Senate
    office: North Dakota State Senate
    member: Senator
    presiding: [President, Lieutenant Governor, President Pro Tempore]
    seats:
      1: [1..47]
  lower:
    name: House
    office: North Dakota State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [4A, 4B]
      2: [1..3, 5..47]

wordings:
  # The second reading is the last. A divided bill is voted on in parts, and then whole.
  - OTHER: ['^division \w+ (?:passed|lost|failed|adopted)']
  - CONCURRED: ['^concurred$']
  - RETURNED_AMENDED: ['^returned to (?:house|senate) #$']
  - PASSED: ['^second reading (?:passed|adopted)']
  - SIGNED: ['^signed by governor']

sessions:
  regular: '{number} Legislative Assembly'
  special: '{number} Legislative Assembly, Special Session'
  numbering: {number: 69, year: 2025}
  known:
    62: {year: 2011, convenes: 2011-01-04, adjourns: 2011-04-28}
    63: {year: 2013, convenes: 2013-01-08, adjourns: 2013-05-04}
    64: {year: 2015, convenes: 2015-01-08, adjourns: 2015-04-29}
    65: {year: 2017, convenes: 2017-01-03, adjourns: 2017-04-27}
    66: {year: 2019, convenes: 2019-01-03, adjourns: 2019-04-26}
    67: {year: 2021, convenes: 2021-01-05, adjourns: 2021-04-29}
    67S1: {year: 2021, special: 1, convenes: 2021-11-08, adjourns: 2021-11-12}
    68: {year: 2023, convenes: 2023-01-03, adjourns: 2023-05-10}
    69: {year: 2025, convenes: 2025-01-07, adjourns: 2025-05-02}
    70: {year: 2027, convenes: 2027-01-07, adjourns: 2028-05-02}
