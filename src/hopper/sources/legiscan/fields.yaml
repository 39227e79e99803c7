# Every field of the vendor's real files, by shape and by parent. docs/adding-a-source.md describes this file.

bill:
  used:
    TOP: bill_id bill_number body change_hash description last_action_date session_mark state state_link status title
      url
    amendments: adopted amendment_id date description state_link title url
    calendar: date description location time type
    committee: chamber date name
    history: action chamber date
    referrals: chamber date name
    sasts: sast_bill_number type_id
    session: sine_die special
    sponsors: committee_id committee_sponsor district name party_id people_id role_id sponsor_order sponsor_type_id
    subjects: subject_name
    supplements: date description state_link supplement_id title type url
    texts: date doc_id mime state_link type url
  ignored:
    It is a second rendering of the same document.:
      amendments: alt_amendment alt_amendment_hash alt_amendment_size alt_mime alt_mime_id alt_state_link
      supplements: alt_mime alt_mime_id alt_state_link alt_supplement alt_supplement_hash alt_supplement_size
      texts: alt_bill_text alt_mime alt_mime_id alt_state_link alt_text_hash alt_text_size
    It is the vendor's own bookkeeping, such as an id, a stamp, a hash or a size.:
      TOP: session_id
      amendments: amendment_hash amendment_size mime mime_id
      calendar: event_hash
      committee: committee_id
      referrals: committee_id
      sasts: sast_bill_id
      session: session_id
      subjects: subject_id
      supplements: mime mime_id supplement_hash supplement_size
      texts: bill_id mime_id text_hash text_size
    It repeats a field that is used.:
      TOP: bill_type bill_type_id body_id pending_committee_id state_id
      amendments: chamber chamber_id type
      calendar: type_id
      committee: chamber_id
      history: chamber_id
      referrals: chamber_id
      sasts: type
      session: prefile prior session_name session_tag session_title state_id year_end year_start
      supplements: type_id
      texts: type_id
    It is the vendor's reading of the history, which Hopper reads for itself.:
      TOP: completed current_body current_body_id progress status_date
      history: importance
    Roll calls are read from their own records, which name the voters.:
      TOP: votes
    It describes a member, and is staged as a record of that member too.:
      sponsors: ballotpedia bioguide_id first_name ftm_eid knowwho_pid last_name middle_name nickname opensecrets_id
        party person_hash role state_federal state_id suffix votesmart_id

csv:
  used:
    TOP: bill_id bill_number body calendar committee description last_action_date referrals sasts session session_mark
      state_link status subjects title url
    amendments: adopted amendment_id date description state_link url
    history: action chamber date sequence
    sponsors: committee_id committee_sponsor district name party_id people_id sponsor_order sponsor_type_id
    supplements: date description state_link supplement_id type url
    texts: date doc_id mime state_link type url
  ignored:
    It is the vendor's own bookkeeping, such as an id, a stamp, a hash or a size.:
      TOP: committee_id session_id
      amendments: mime
      supplements: mime
    It describes a member, who is read from the members' own records.:
      sponsors: role_id
    It is the vendor's reading of the history, which Hopper reads for itself.:
      TOP: last_action status_date status_desc

csv-person:
  used:
    TOP: ballotpedia bioguide_id committee_id district first_name followthemoney_eid ftm_eid knowwho_pid last_name
      middle_name name nickname opensecrets_id party_id people_id role_id sitting_from state_federal state_id suffix
      votesmart_id
  ignored:
    It repeats a field that is used.:
      TOP: party role

csv-roll-call:
  used:
    TOP: absent bill_id chamber date desc jurisdiction nay nv roll_call_id yea
    votes: people_id vote_id
  ignored:
    It repeats a field that is used.:
      TOP: total

person: &person
  used:
    TOP: ballotpedia bioguide_id committee_id committee_sponsor district first_name followthemoney_eid ftm_eid
      knowwho_pid last_name middle_name name nickname opensecrets_id party_id people_id role_id sitting_from
      state_federal state_id suffix votesmart_id
  ignored:
    It repeats a field that is used.:
      TOP: party role
    It is the vendor's own bookkeeping, such as an id, a stamp, a hash or a size.:
      TOP: person_hash

sponsor: *person

roll-call:
  used:
    TOP: absent bill_id chamber date desc jurisdiction nay nv passed roll_call_id yea
    votes: people_id vote_id
  ignored:
    It repeats a field that is used.:
      TOP: chamber_id total
      votes: vote_text

text:
  used:
    TOP: bill_id date doc doc_id state_link text_hash type type_id
  ignored:
    It is a second rendering of the same document.:
      TOP: alt_doc alt_document alt_mime alt_mime_id alt_state_link alt_text_hash alt_text_size
    It is the vendor's own bookkeeping, such as an id, a stamp, a hash or a size.:
      TOP: mime mime_id text_size url
