# Every field of the vendor's real files, by shape and by parent. docs/adding-a-source.md describes this file.

api:
  used:
    TOP: citations classification first_action_date id identifier latest_action_date session subject title updated_at
    abstracts: abstract
    actions: classification date description order
    actions.organization: classification
    actions.related_entities: entity_type name
    documents: classification date note
    documents.links: media_type url
    extras: date_effective
    from_organization: classification
    jurisdiction: id
    other_titles: note title
    related_bills: identifier legislative_session relation_type
    sources: url
    sponsorships: classification entity_type name person_id primary
    sponsorships.person: id
    versions: classification date note
    versions.links: media_type url
  ignored:
    It repeats a field that is used.:
      TOP: openstates_url
      actions.organization: id name
      actions.related_entities: organization
      from_organization: id name
      jurisdiction: classification name
      sponsorships: organization
    It is the vendor's own bookkeeping, such as an id, a stamp, a hash or a size.:
      TOP: created_at
      actions: id
      documents: id
      sponsorships: id
      versions: id
    It is the vendor's reading of the history, which Hopper reads for itself.:
      TOP: latest_action_description latest_passage_date
    It describes a member, who is read from the members' own records.:
      actions.related_entities: person
      sponsorships.person: current_role name party
    It says where a scraper looked, or what only one state's scraper keeps.:
      TOP: other_identifiers
      abstracts: note
      extras: ANY
      sources: note

api-vote:
  used:
    TOP: id motion_text result start_date
    counts: option value
    organization: classification
    votes: note option voter_name
    votes.voter: id
  ignored:
    It repeats a field that is used.:
      organization: id name
    It describes a member, who is read from the members' own records.:
      votes.voter: current_role name party
    It says where a scraper looked, or what only one state's scraper keeps.:
      TOP: extras identifier sources
    It is the vendor's reading of the history, which Hopper reads for itself.:
      TOP: motion_classification

committee-yaml:
  used:
    TOP: chamber id jurisdiction name parent
    links: note url
    members: end_date person_id role
    other_names: name
  ignored:
    It describes a member, who is read from the members' own records.:
      members: name
    It repeats a field that is used.:
      TOP: classification
    It says where a scraper looked, or what only one state's scraper keeps.:
      TOP: sources

json:
  used:
    TOP: chamber citations classification extras id identifier jurisdiction_name legislative_session subject title
    abstracts: abstract
    actions: classification date description order organization__name
    documents: date note
    documents.links: media_type url
    other_titles: note title
    related_bills: identifier
    sources: url
    sponsors: classification entity_type name primary
    versions: classification date note
    versions.links: media_type url
  ignored:
    It says where a scraper looked, or what only one state's scraper keeps.:
      abstracts: note
      sources: note
    It is the vendor's own bookkeeping, such as an id, a stamp, a hash or a size.:
      related_bills: related_bill_id

people-yaml:
  used:
    TOP: biography birth_date death_date email family_name gender given_name id image middle_name name
    ids: facebook instagram twitter youtube
    links: note url
    offices: address classification voice
    other_identifiers: identifier scheme
    other_names: name
    party: end_date name start_date
    roles: district end_date jurisdiction start_date type
  ignored:
    Hopper has no column for it yet.:
      offices: fax name
      other_names: end_date start_date
      roles: end_reason
    The name has it too.:
      TOP: suffix
    It may describe someone's private life.:
      TOP: extras
    It says where a scraper looked, or what only one state's scraper keeps.:
      TOP: sources

scraper:
  used:
    TOP: classification from_organization id identifier legislative_session scraped_at subject title
    abstracts: abstract
    actions: classification date description organization_id
    actions.related_entities: entity_type name
    citations: citation citation_type
    documents: classification date note
    documents.links: media_type url
    extras: date_effective
    jurisdiction: id
    other_titles: note title
    related_bills: identifier legislative_session relation_type
    sources: url
    sponsorships: classification entity_type name person_id primary
    versions: classification date note
    versions.links: media_type url
  ignored:
    It says where a scraper looked, or what only one state's scraper keeps.:
      TOP: other_identifiers
      abstracts: date note
      actions: extras
      documents: extras
      extras: ANY
      sources: note
      versions: extras
    It is the vendor's own bookkeeping, such as an id, a stamp, a hash or a size.:
      TOP: _id
      actions.related_entities: organization_id person_id
      sponsorships: organization_id
    It repeats a field that is used.:
      jurisdiction: classification division_id name
    It describes a citation, of which only a law's number is kept.:
      citations: effective expires publication url

scraper-vote:
  used:
    TOP: bill bill_identifier dedupe_key identifier legislative_session motion_text organization result start_date
    counts: option value
    votes: note option voter_id voter_name
  ignored:
    It is the vendor's own bookkeeping, such as an id, a stamp, a hash or a size.:
      TOP: _id
    It repeats a field that is used.:
      TOP: bill_action
    It says where a scraper looked, or what only one state's scraper keeps.:
      TOP: extras sources
    It is the vendor's reading of the history, which Hopper reads for itself.:
      TOP: motion_classification
