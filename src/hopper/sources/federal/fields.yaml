# Every field of the vendor's real files, by shape and by parent. docs/adding-a-source.md describes this file.

api-detail:
  used:
    TOP: congress introducedDate number title type updateDate updateDateIncludingText
    cboCostEstimates: description pubDate title url
    committeeReports: citation
    latestAction: actionDate text
    laws: number type
    sponsors: bioguideId fullName party sponsorshipDate sponsorshipWithdrawnDate
  ignored:
    It is a link for programs, or a count of what another request gives.:
      TOP: actions amendments committees cosponsors relatedBills subjects summaries textVersions titles
      committeeReports: url
      latestAction: links
      sponsors: url
    It describes a member, who is read from the members' own records.:
      sponsors: district firstName lastName middleName state
    It repeats a field that is used.:
      TOP: legislationUrl originChamber originChamberCode policyArea
    Hopper has no column for it yet.:
      TOP: calendarNumbers constitutionalAuthorityStatementText notes
      latestAction: actionTime
      sponsors: byRequestType isByRequest

api-list:
  used:
    TOP: cboCostEstimates committeeReports congress introducedDate number sponsors title type updateDate
      updateDateIncludingText
    latestAction: actionDate text
    laws: number type
  ignored:
    Hopper has no column for it yet.:
      latestAction: actionTime
    It repeats a field that is used.:
      TOP: originChamber originChamberCode
    It is a link for programs, or a count of what another request gives.:
      TOP: url

api-meeting:
  used:
    TOP: chamber congress date eventId meetingStatus title type updateDate
    committees: name systemCode
    location: building room
    relatedItems.bills: congress number type
  ignored:
    It is a link for programs, or a count of what another request gives.:
      committees: url
      relatedItems.bills: url
    Hopper has no column for it yet.:
      TOP: continuations hearingTranscript meetingDocuments videos witnessDocuments witnesses
      location: address
      relatedItems: nominations treaties

api-member:
  used:
    TOP: bioguideId currentMember directOrderName firstName lastName officialUrl officialWebsiteUrl updateDate
    addressInformation: officeAddress phoneNumber
    depiction: imageUrl
    partyHistory: endYear partyName startYear
    terms: chamber district endYear startYear stateCode
  ignored:
    Hopper has no column for it yet.:
      TOP: birthYear honorificName leadership
      depiction: attribution
    It repeats a field that is used.:
      TOP: invertedOrderName state
      partyHistory: partyAbbreviation
      terms: congress memberType stateName
    It is a link for programs, or a count of what another request gives.:
      TOP: cosponsoredLegislation sponsoredLegislation

api-member-list:
  used:
    TOP: bioguideId currentMember district name partyName state updateDate
    depiction: imageUrl
    terms.item: chamber congress endYear startYear
  ignored:
    Hopper has no column for it yet.:
      depiction: attribution
    It is a link for programs, or a count of what another request gives.:
      TOP: url

billstatus:
  used:
    TOP: billNumber billType congress introducedDate number title type updateDate updateDateIncludingText
    actions.item: actionCode actionDate text type
    actions.item.sourceSystem: name
    amendments.amendment: description number proposedDate purpose submittedDate type
    cboCostEstimates.item: description pubDate rptPubDate rptTitle rptUrl title url
    committeeReports.committeeReport: citation
    committees.billCommittees.item: chamber name systemCode
    committees.billCommittees.item.activities.item: date name
    committees.billCommittees.item.subcommittees.item: name systemCode
    committees.billCommittees.item.subcommittees.item.activities.item: date name
    committees.item: chamber name systemCode
    committees.item.activities.item: date name
    committees.item.subcommittees.item: name systemCode
    committees.item.subcommittees.item.activities.item: date name
    cosponsors.item: bioguideId fullName party sponsorshipDate sponsorshipWithdrawnDate
    latestAction: actionDate
    laws.item: number type
    policyArea: name
    primarySubject: name
    relatedBills.item: congress number type
    relatedBills.item.relationshipDetails.item: type
    sponsors.item: bioguideId fullName party sponsorshipDate sponsorshipWithdrawnDate
    subjects.billSubjects.legislativeSubjects.item: name
    subjects.billSubjects.otherSubjects.item: name
    subjects.legislativeSubjects.item: name
    subjects.policyArea: name
    summaries.billSummaries.item: actionDate text versionCode
    summaries.summary: actionDate text versionCode
    textVersions.item: date type
    textVersions.item.formats.item: url
    titles.item: title titleType
  ignored:
    It is the vendor's own bookkeeping, such as an id, a stamp, a hash or a size.:
      TOP: createDate version
      amendments.amendment: createDate updateDate version
      relatedBills.item.relationshipDetails.item: identifiedBy
      subjects.legislativeSubjects.item: updateDate
      subjects.policyArea: updateDate
      summaries.billSummaries.item: lastSummaryUpdateDate updateDate
      summaries.summary: updateDate
      titles.item: updateDate
    It repeats a field that is used.:
      TOP: isReserved legislationUrl originChamber originChamberCode
      actions: actionByCounts actionTypeCounts
      actions.item: committee committees
      actions.item.sourceSystem: code
      amendments.amendment: amendedBill chamber congress
      cosponsors.item: isOriginalCosponsor
      latestAction: actionTime links text
      subjects.billSubjects: policyArea
      summaries.billSummaries.item: actionDesc name
      summaries.summary: actionDesc
      titles.item: billTextVersionCode billTextVersionName chamberCode chamberName parentTitleType titleTypeCode
    Roll calls are read from their own records, which name the voters.:
      TOP: recordedVotes
      actions.item: recordedVotes
    It describes a member, who is read from the members' own records.:
      cosponsors.item: district firstName identifiers lastName middleName name state
      sponsors.item: district firstName identifiers lastName middleName name state
    It describes another record, which is read by itself.:
      committees.billCommittees.item: type
      committees.item: type
      relatedBills.item: latestAction latestTitle title
    It is the amendment's own history, which its link leads to.:
      amendments.amendment: actions amendedAmendment amendments amendmentsToAmendment cosponsors latestAction links
        sponsors
    Hopper has no column for it yet.:
      TOP: calendarNumbers constitutionalAuthorityStatementText notes
      actions.item: actionTime calendarNumber links
      sponsors.item: byRequestType isByRequest
      subjects.billSubjects: primarySubject
      subjects.billSubjects.otherSubjects.item: parentSubject

committee:
  used:
    TOP: name parent thomas_id type url
    subcommittees: name thomas_id
  ignored:
    It repeats a field that is used.:
      TOP: house_committee_id senate_committee_id
    Hopper has no column for it yet.:
      TOP: address jurisdiction jurisdiction_source minority_rss_url minority_url phone rss_url wikipedia youtube_id
      subcommittees: address phone wikipedia

committee-seats:
  used:
    TOP: code
    members: bioguide rank title
  ignored:
    It describes a member, who is read from the members' own records.:
      members: chamber name party

house-vote:
  used:
    TOP: action-date amendment-author congress legis-num rollcall-num session vote-desc vote-question vote-result
      vote-type
    recorded-vote: legislator name-id party vote
    vote-totals.totals-by-candidate: candidate-total
    vote-totals.totals-by-vote: nay-total not-voting-total present-total yea-total
  ignored:
    It describes a member, who is read from the members' own records.:
      recorded-vote: state
    It repeats a field that is used.:
      TOP: chamber committee
      vote-totals: totals-by-party totals-by-party-header
      vote-totals.totals-by-candidate: candidate
      vote-totals.totals-by-vote: total-stub
    Hopper has no column for it yet.:
      TOP: action-time amendment-num majority

mirror-json:
  used:
    TOP: bill_id bill_type committee_reports congress enacted_as introduced_at number official_title popular_title
      short_title subjects updated_at
    actions: acted_at action_code result status text type vote_type where
    amendments: amendment_type number
    committees: activity committee committee_id subcommittee subcommittee_id
    cosponsors: bioguide_id name sponsored_at withdrawn_at
    related_bills: bill_id reason
    sponsor: bioguide_id name sponsored_at withdrawn_at
    summary: text
    titles: is_for_portion title type
  ignored:
    It is the vendor's reading of the history, which Hopper reads for itself.:
      TOP: history status status_at
      actions: bill_ids calendar committee committees how number roll suspension under
    It repeats a field that is used.:
      TOP: subjects_top_term
      amendments: amendment_id chamber
      cosponsors: original_cosponsor
      related_bills: type
      sponsor: type
      summary: as asOf date
      titles: as textVersionCode
    It describes a member, who is read from the members' own records.:
      cosponsors: district state title
      sponsor: district state title
    It is the vendor's own bookkeeping, such as an id, a stamp, a hash or a size.:
      TOP: url
      related_bills: identified_by
    Hopper has no column for it yet.:
      TOP: by_request
      actions: references

mirror-vote:
  used:
    TOP: chamber congress date number question record_modified requires result session subject updated_at
    amendment: author purpose
    bill: congress number type
    nomination: number title
    votes.ANY: display_name first_name id last_name party
  ignored:
    It describes a member, who is read from the members' own records.:
      votes.ANY: state
    It repeats a field that is used.:
      TOP: category result_text treaty type vote_id
      amendment: number type
      bill: title
    Hopper has no column for it yet.:
      TOP: source_url

roster:
  used:
    TOP: _sitting
    bio: birthday gender
    id: ANY
    name: first last nickname official_full
    other_names: first last
    terms: address bluesky contact_form district end end-type facebook instagram mastodon party phone start state
      twitter type url youtube youtube_id
    terms.party_affiliations: party start
  ignored:
    It repeats a field that is used.:
      name: middle suffix
      terms: office
      terms.party_affiliations: end
    Hopper has no column for it yet.:
      TOP: leadership_roles
      terms: caucus class fax how rss_url state_rank
      terms.party_affiliations: caucus
    It may describe someone's private life.:
      TOP: family

roster-csv:
  used:
    TOP: _sitting address ballotpedia_id bioguide_id birthday bluesky contact_form cspan_id district end facebook
      fec_ids first_name full_name gender govtrack_id icpsr_id instagram last_name lis_id mastodon nickname
      opensecrets_id party party_affiliations phone start state thomas_id twitter type url votesmart_id wikipedia_id
      youtube youtube_id
  ignored:
    It repeats a field that is used.:
      TOP: middle_name suffix twitter_id
    Hopper has no column for it yet.:
      TOP: rss_url senate_class

senate-meeting:
  used:
    TOP: cmte_code committee date_iso_8601 identifier last_update_iso_8601 matter room sub_cmte time_iso_8601 type
      unlisted
    Documents: congress document_num document_prefix
  ignored:
    It repeats a field that is used.:
      TOP: date day_of_week last_update time
    Hopper has no column for it yet.:
      TOP: senate_cable_channel video_url
      Documents: document_description

senate-vote:
  used:
    TOP: congress majority_requirement modify_date question session vote_date vote_number vote_result vote_title
    amendment: amendment_purpose amendment_to_document_number
    count: absent nays present yeas
    document: document_congress document_name document_number document_type
    members.member: first_name last_name lis_member_id party vote_cast
    tie_breaker: by_whom tie_breaker_vote
  ignored:
    It describes a member, who is read from the members' own records.:
      members.member: member_full state
    It repeats a field that is used.:
      TOP: congress_year vote_document_text vote_question_text vote_result_text
      amendment: amendment_number amendment_to_amendment_number amendment_to_document_short_title
      document: document_short_title document_title

social:
  used:
    id: bioguide
    social: address bluesky contact_form facebook instagram mastodon phone twitter url youtube youtube_id
  ignored:
    It is the vendor's own bookkeeping, such as an id, a stamp, a hash or a size.:
      id: govtrack thomas
      social: instagram_id twitter_id
