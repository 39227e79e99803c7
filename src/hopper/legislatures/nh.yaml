# New Hampshire
time_zone: America/New_York

chambers:
  upper:
    name: Senate
    office: New Hampshire State Senate
    member: Senator
    presiding: [President, President Pro Tempore]
    seats:
      1: [1..24]
  lower:
    name: House
    office: New Hampshire State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [
        Belknap 1, Belknap 3..4, Carroll 5, Carroll 7, Cheshire 1..5, Cheshire 7..9, Cheshire 11..14,
        Cheshire 16..17, Coos 2..4, Coos 6..7, Grafton 2..4, Grafton 6..7, Grafton 9..11, Grafton 13..18,
        Hillsborough 27, Hillsborough 31, Hillsborough 37, Hillsborough 45, Merrimack 1..2, Merrimack 6,
        Merrimack 11, Merrimack 14..26, Merrimack 28..30, Rockingham 3, Rockingham 6..8, Rockingham 19,
        Rockingham 21..23, Rockingham 26..28, Rockingham 32..40, Strafford 3, Strafford 5..9, Strafford 13..18,
        Strafford 20, Sullivan 1..2, Sullivan 4..5, Sullivan 7
      ]
      2: [
        Belknap 2, Belknap 8, Carroll 2..4, Carroll 6, Carroll 8, Cheshire 6, Cheshire 10, Cheshire 15, Cheshire 18,
        Coos 1, Coos 5, Grafton 5, Hillsborough 14..26, Hillsborough 28, Hillsborough 33, Hillsborough 35..36,
        Hillsborough 38..39, Hillsborough 44, Merrimack 3..5, Merrimack 7, Merrimack 12..13, Merrimack 27,
        Rockingham 5, Rockingham 9, Rockingham 12, Rockingham 14..15, Rockingham 18, Rockingham 24,
        Rockingham 30..31, Strafford 1, Sullivan 8
      ]
      3: [
        Belknap 7, Carroll 1, Grafton 1, Grafton 8, Hillsborough 3..11, Hillsborough 30, Hillsborough 32,
        Hillsborough 34, Hillsborough 41..42, Merrimack 8, Rockingham 1..2, Rockingham 4, Rockingham 10,
        Rockingham 20, Strafford 2, Strafford 4, Strafford 11, Strafford 19, Strafford 21, Sullivan 3, Sullivan 6
      ]
      4: [
        Belknap 5..6, Grafton 12, Hillsborough 1, Hillsborough 29, Hillsborough 40, Hillsborough 43,
        Merrimack 9..10, Rockingham 11, Rockingham 17, Rockingham 29, Strafford 10, Strafford 12
      ]
      6: [Hillsborough 13]
      7: [Hillsborough 2, Rockingham 16]
      8: [Hillsborough 12]
      9: [Rockingham 25]
      10: [Rockingham 13]

bills:
  # A constitutional amendment, which goes to the voters.
  kinds: {CACR: concurrent resolution}

procedure:
  laws: [bill, joint resolution]

wordings:
  # A bill that costs money is voted on, sent to a second committee, and voted on again.
  - REFERRED: ['^ought to pass ... motion adopted ... referred to']
  - REFERRED_ON: ['^referred to']
  - RECONSIDERED: ['^pending motion #']
  - EFFECTIVE: ['^(?:i|ii|iii|iv|v|vi) ... (?:effective|eff)']
  - CONCURRED:
      - '^house concurs with senate amendment ... motion adopted'
      - 'moved to concur with the house amendment ... motion adopted'
  - AMENDED: ['^enrolled bill amendment ... adopted']
  # A chamber that refuses the other's amendment, and asks for no conference, kills the bill.
  - DISAGREED: ['non ?concurs? ... (?:requests?|cofc|c of c) ... motion adopted', 'accedes to (?:house|senate) request']
  - FAILED:
      - 'non ?concurs? ... motion adopted'
      - '^conference committee reported not (?:signed off|filed)'
      - 'refuse[sd] to accede'
  - CONFERENCE_ADOPTED: ['^conference committee reported (?!filed)(?:.* )?adopted']
  - OTHER: ['non ?concurs?', '^(?:reconsider|pending motion)']

texts:
  struck_in_brackets: true
  added_in_italics: true

sessions:
  known:
    2011: {year: 2011, convenes: 2011-01-06, adjourns: 2011-07-01}
    2012: {year: 2012, convenes: 2012-01-04, adjourns: 2012-06-27}
    2013: {year: 2013, convenes: 2013-01-02, adjourns: 2013-07-01}
    2014: {year: 2014, convenes: 2014-01-08, adjourns: 2014-06-13}
    2015: {year: 2015, convenes: 2015-01-07, adjourns: 2015-07-01}
    2016: {year: 2016, convenes: 2016-01-06, adjourns: 2016-06-01}
    2017: {year: 2017, convenes: 2017-01-04, adjourns: 2017-06-22}
    2018: {year: 2018, convenes: 2018-01-03, adjourns: 2018-06-30}
    2019: {year: 2019, convenes: 2019-01-02, adjourns: 2019-06-30}
    2020: {year: 2020, convenes: 2020-01-08, adjourns: 2020-06-30}
    2021: {year: 2021, convenes: 2021-01-06, adjourns: 2021-06-24}
    2022: {year: 2022, convenes: 2022-01-05, adjourns: 2022-05-26}
    2023: {year: 2023, convenes: 2023-01-04, adjourns: 2023-06-30}
    2024: {year: 2024, convenes: 2024-01-03, adjourns: 2024-06-28}
    2025: {year: 2025, convenes: 2025-01-08, adjourns: 2025-06-30}
    2026: {year: 2026, convenes: 2026-01-08, adjourns: 2026-06-30}
