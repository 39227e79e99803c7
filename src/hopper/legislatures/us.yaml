# Congress
time_zone: America/New_York
executive: President

chambers:
  upper:
    name: Senate
    office: United States Senate
    member: Senator
    presiding: [President of the Senate, President pro Tempore, Vice President]
    seats:
      2: [any]
  lower:
    name: House
    office: United States House of Representatives
    member: Representative
    member_from: {as: Delegate, dc: Delegate, gu: Delegate, mp: Delegate, vi: Delegate, pr: Resident Commissioner}
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [any]

bills:
  kinds: {HR: bill}

procedure:
  laws: [bill, joint resolution]
  policy_measures: [bill, joint resolution]
  law_numbers:
    'public law (?:no:? )?(\d+-\d+)': Public Law {}
    'private law (?:no:? )?(\d+-\d+)': Private Law {}
  # The floor's other lines tell of motions, amendments and rules for other bills, all "agreed to" or "failed".
  general_rules_read: 'introduced|submitted|referred|received in the senate|read (?:twice|the second time and referred)|reported|ordered to be reported|(?:select |special |joint )?committee on'

wordings:
  - SENT_TO_EXECUTIVE: ['^presented to president']
  - SIGNED: ['^signed by president']
  - ENACTED: ['^became (?:public|private) law', '^sent to archivist ... unsigned']
  - POCKET_VETOED: ['^pocket vetoed by president']
  - VETOED: ['^vetoed by president']
  - VETO_OVERRIDDEN by lower:
      - '^passed house over veto'
      - '^two thirds of the members present having voted in the affirmative'
      - '^on passage the objections ... notwithstanding passed'
  - VETO_OVERRIDDEN by upper: ['^passed senate over veto']
  - VETO_SUSTAINED by lower: ['^failed of passage in house over veto', '^on passage the objections']
  - VETO_SUSTAINED by upper: ['^failed of passage in senate over veto']
  - CONFERENCE_ADOPTED by lower: ['^on agreeing to the conference reported agreed to']
  - CONFERENCE_ADOPTED by upper: ['^senate agreed to (?:the )?conference reported']
  - DISAGREED:
      - '^(?:resolving differences \w+ actions )?senate (?:disagreed|insist(?:s|ed))'
      - '^(?:resolving differences \w+ actions )?on motion that the house (?:disagree|insist) ... agreed to'
  - RETURNED_AMENDED:
      - '^resolving differences ... with (?:an )?amendment(?! ... failed)'
      - '^(?:senate concurred|senate agreed to the house|house agreed to senate) ... with (?:an )?amendment'
  - CONCURRED:
      - '^resolving differences (?!.* failed)(?:.* )?(?:agreed|concurred|receded)'
      - '^senate (?:agreed to|concurred in) (?:the )?house amendment'
      - '^on motion that the house (?:suspend the rules and )?(?:agree to|concur in) the senate amendment ... agreed to'
      - '^pursuant to ... house agreed to (?:the )?senate amendment'
  - FAILED by lower:
      - '^on (?:passage|motion to suspend the rules and pass|(?:\S+ ){0,7}agree(?:ing)? to the resolution) (?:\S+ ){0,10}failed'
      - '^on motion to table the measure agreed to'
  - PASSED by lower:
      - '^on (?:passage|motion to suspend the rules and pass|(?:\S+ ){0,7}agree(?:ing)? to the resolution) (?:\S+ ){0,10}(?:passed|agreed to)'
      # The House passes some measures under a rule, with no question put on each.
      - '^pursuant to ... (?:is considered passed house|the following (?:\S+ ){0,5}passed)'
  - PASSED by upper:
      - '^passed senate'
      - '^resolution agreed to in senate'
      - '^(?:introduced|submitted|received) in the senate (?:\S+ ){0,10}and (?:passed|agreed to)'
  - FAILED by upper: ['^failed of passage in senate', '^resolution not agreed to in senate']
  - RECONSIDERED by upper: ['^senate vitiated previous']
  # A tied committee keeps the bill, and may yet be discharged.
  - OTHER: ['^committee on ... failed to reported']
  - REPORTED by upper: ['^senate committee on ... discharged']

sessions:
  regular: '{number} Congress'
  numbering: {number: 1, year: 1789}
  january_start: 3
