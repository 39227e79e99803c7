# Maine
time_zone: America/New_York

chambers:
  upper:
    name: Senate
    office: Maine State Senate
    member: Senator
    presiding: [President, President Pro Tempore]
    seats:
      1: [1..35]
  lower:
    name: House
    office: Maine State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..151, Houlton Band of Maliseet Indians, Passamaquoddy Tribe]

bills:
  # Papers that have no LD number are joint orders and resolutions.
  kinds: {HP: concurrent resolution, SP: concurrent resolution, HO: resolution, SO: resolution}

procedure:
  law_numbers:
    'private (?:and|&) special law\W+(?:chapter )?(\d+)': Private and Special Law, Chapter {}
    'resolve\W+chapter (\d+)': Resolve, Chapter {}
    'chapter (\d+)': Public Law, Chapter {}
  # Public laws, private laws and resolves are numbered apart, and a version's name does not say which it is.
  law_numbers_in_versions: {'^chapter (\d+)$': 'Chapter {}'}
  amendment_titles: '^resolution,? proposing .{0,20}amendments? to the constitution'
  # The result of a vote on a veto comes at the end of a long line.
  several_steps_a_line: true

wordings:
  # The question on a veto is put in words that hold either result.
  - VETO_OVERRIDDEN:
      - 'veto was (?:not sustained|overridden)'
      - 'become a law notwithstanding the objections of the governor since'
  - VETO_SUSTAINED: ['veto was sustained', 'not become a law']
  - VETOED: ['returned by the governor together with objections']
  - OTHER:
      - 'shall this (?:bill|resolve) become a law'
      - 'pending (?:passage|enactment|final passage|motion)'
      # What befalls a motion or an amendment, and a committee's work before it reports.
      - '^(?:senator|representative) ... moved(?! ... prevailed)'
      - '^(?:motion (?:of|by) ... )?failed$'
      - 'amendment ... (?:indefinitely postponed|failed adoption)'
      - 'reconsider(?:ed)? ... whereby ... (?:adopted|accepted)'
      - '^(?:voted|work session)'
      - 'second reading without reference'
  - RECALLED: ['recalled from (?:the )?governor desk']
  - SENT_TO_EXECUTIVE: ['held by (?:the )?governor']
  - CHAPTERED: ['^(?:public law|resolve|private and special law) chapter']
  - FAILED:
      - 'failed (?:of )?(?:passage to be enacted|enactment|final passage)'
      - '^died'
      - 'ought not to pass (?:reported )?(?:was )?accepted'
  - RECONSIDERED: ['reconsider(?:ed)? ... (?:(?:passed|passage) to be enacted|finally passed|final passage)']
  # The last vote is "passed to be enacted". Engrossment comes before it, often with the committee's report.
  # The House votes first, and both vote on one text.
  - PASSED by legislature: ['(?:passed to be enacted|finally passed) ... in concurrence']
  - PASSED: ['read and passed(?! to be)', 'the (?:joint )?order was passed']
  - PASSED: ['(?:passed|concurred to passage) to be enacted', 'finally passed', 'concurred to final passage']
  - REPORTED: ['^(?!.*(?:ought not|not accepted))reported ... accepted']
  - OTHER: ['passed to be engrossed', 'passage to be engrossed', 'insisted|receded|adhered']

committees:
  are_joint: true
  referrals: ['^(?!.*(?:moved|failed)).*\b(?:referred|committed) to the committee on ((?-i:[A-Z][A-Z, ]*[A-Z]))\b']

sessions:
  regular: '{number} Legislature'
  numbering: {number: 132, year: 2025}
  known:
    121: {year: 2003, until: 2004, convenes: 2002-12-04, adjourns: 2004-04-29}
    122: {year: 2005, until: 2006, convenes: 2004-12-01, adjourns: 2006-05-24}
    123: {year: 2007, until: 2008, convenes: 2006-12-06, adjourns: 2008-04-18}
    124: {year: 2009, until: 2010, convenes: 2008-12-03, adjourns: 2010-04-12}
    125: {year: 2011, until: 2012, convenes: 2010-12-01, adjourns: 2012-05-31}
    126: {year: 2013, until: 2014, convenes: 2012-12-05, adjourns: 2014-05-02}
    127: {year: 2015, until: 2016, convenes: 2014-12-03, adjourns: 2016-04-12}
    128: {year: 2017, until: 2018, convenes: 2016-12-07, adjourns: 2018-05-02}
    129: {year: 2019, until: 2020, convenes: 2018-12-05, adjourns: 2020-03-17}
    130: {year: 2021, until: 2022, convenes: 2020-12-02}
    131: {year: 2023, until: 2024, convenes: 2022-12-07, adjourns: 2024-05-10}
    132: {year: 2025, until: 2026, convenes: 2024-12-04}
