# Iowa
time_zone: America/Chicago

chambers:
  upper:
    name: Senate
    office: Iowa State Senate
    member: Senator
    presiding: [President, President Pro Tempore]
    seats:
      1: [1..50]
  lower:
    name: House
    office: Iowa State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..100]

procedure:
  laws: [bill, joint resolution]

wordings:
  # A bill whose companion is substituted for it is then withdrawn, and ends so.
  - CONCURRED: ['^(?:house|senate) concurred (?:in|with)(?! ... as amended)']
  - RETURNED_AMENDED: ['^message from (?:house|senate) with amendment', '^(?:house|senate) amendment [hs] # filed$']

sessions:
  regular: '{number} General Assembly'
  numbering: {number: 91, year: 2025}
  known:
    2011-2012: {year: 2011, until: 2012, convenes: 2011-01-10, adjourns: 2012-05-09}
    2013-2014: {year: 2013, until: 2014, convenes: 2013-01-14, adjourns: 2014-05-02}
    2015-2016: {year: 2015, until: 2016, convenes: 2015-01-12, adjourns: 2016-04-29}
    2017-2018: {year: 2017, until: 2018, convenes: 2017-01-09}
    2019-2020: {year: 2019, until: 2020, convenes: 2019-01-14, adjourns: 2020-04-27}
    2021-2022: {year: 2021, until: 2022, convenes: 2021-01-11}
    2023-2024: {year: 2023, until: 2024, convenes: 2023-01-09, adjourns: 2024-04-16}
    2025-2026: {year: 2025, until: 2026, convenes: 2025-01-13}
