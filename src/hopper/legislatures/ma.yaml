# Massachusetts
time_zone: America/New_York

chambers:
  upper:
    name: Senate
    office: Massachusetts State Senate
    member: Senator
    presiding: [President, President Pro Tempore]
    seats:
      1: [
        'Berkshire, Hampden, Franklin and Hampshire', Bristol and Norfolk, Cape and Islands, Fifth Middlesex,
        First Bristol and Plymouth, First Essex and Middlesex, First Essex, First Middlesex,
        First Plymouth and Norfolk, First Suffolk, First Worcester, Fourth Middlesex, Hampden and Hampshire,
        Hampden, 'Hampden, Hampshire and Worcester', 'Hampshire, Franklin and Worcester', Middlesex and Norfolk,
        Middlesex and Suffolk, Middlesex and Worcester, Norfolk and Middlesex, Norfolk and Plymouth,
        Norfolk and Suffolk, 'Norfolk, Plymouth and Bristol', 'Norfolk, Worcester and Middlesex',
        Plymouth and Barnstable, Second Bristol and Plymouth, Second Essex and Middlesex, Second Essex,
        Second Middlesex, Second Plymouth and Norfolk, Second Suffolk, Second Worcester, Suffolk and Middlesex,
        Third Bristol and Plymouth, Third Essex, Third Middlesex, Third Suffolk, Worcester and Hampden,
        Worcester and Hampshire, Worcester and Middlesex
      ]
  lower:
    name: House
    office: Massachusetts State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [
        1..5 Barnstable, 1..3 Berkshire, 1..14 Bristol, 1..18 Essex, 1..2 Franklin, 1..12 Hampden, 1..3 Hampshire,
        1..37 Middlesex, 1..15 Norfolk, 1..12 Plymouth, 1..19 Suffolk, 1..19 Worcester,
        'Barnstable, Dukes and Nantucket'
      ]

bills:
  prefixes: {HB: H, SB: S, AB: A}
  kinds_by_title: {'^(?:order|resolutions)\b': resolution}

procedure:
  law_numbers: {'chapter (\d+) of the (?:acts|resolves) of (\d{4})': 'Chapter {} of the Acts of {}'}

wordings:
  - SENT_TO_EXECUTIVE: ['laid before the governor']
  - OTHER: ['^enacted as sections?', '^for actions on']
  - ITEM_VETOED: ['^(?:governor )?returned ... with veto and (?:amendment|reductions)']
  # Each chamber "enacts" a bill, by its last vote, before the governor sees it.
  - PASSED: ['^(?:bill )?(?:re ?)?enacted(?! ... governor)', '^resolve passed', '^resolutions adopted']
  - RECALLED: ['^(?:governor returned|returned by (?:the )?governor) ... with ... amendment']
  - CONFERENCE_ADOPTED: ['^committee of conference reported accepted']
  - RETURNED_AMENDED: ['^(?:house|senate) concurred ... amendment with (?:a )?(?:still )?further amendment']
  - CONCURRED: ['(?:house|senate) concurred (?:in|with) the (?:house|senate) (?:further )?amendment(?! with)']
  - OTHER: ['^emergency preamble']

committees:
  are_joint_unless_named: true
  referrals: ['.*\b(?:referred|discharged|recommitted)\b.*? to the (?:temporary )?committee on (.+)']

sessions:
  regular: '{number} General Court'
  numbering: {number: 194, year: 2025}
  known:
    184th: {year: 2005, until: 2006}
    185th: {year: 2007, until: 2008, convenes: 2007-01-01, adjourns: 2008-07-31}
    186th: {year: 2009, until: 2010, convenes: 2009-01-07, adjourns: 2010-07-31}
    187th: {year: 2011, until: 2012, convenes: 2011-01-05, adjourns: 2012-07-31}
    188th: {year: 2013, until: 2014, convenes: 2013-01-02, adjourns: 2014-08-01}
    189th: {year: 2015, until: 2016, convenes: 2015-01-07, adjourns: 2016-07-31}
    190th: {year: 2017, until: 2018, convenes: 2017-01-04, adjourns: 2018-12-31}
    191st: {year: 2019, until: 2020, convenes: 2019-01-02, adjourns: 2021-01-06}
    192nd: {year: 2021, until: 2022, convenes: 2021-01-06}
    193rd: {year: 2023, until: 2024, convenes: 2023-01-04, adjourns: 2024-12-31}
    # Formal sittings end on 31 July of the second year, and many laws are passed after that.
    194th: {year: 2025, until: 2026, convenes: 2025-01-01, adjourns: 2027-01-05}
