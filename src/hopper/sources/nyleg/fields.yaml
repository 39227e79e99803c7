# Every field of the vendor's real files, by shape and by parent. docs/adding-a-source.md describes this file.

member:
  used:
    TOP: chamber incumbent memberId sessionYear
    person: email firstName fullName imgName lastName personId
    sessionShortNameMap.ANY: alternate districtCode sessionMemberId shortName
  ignored:
    It repeats a field that is used.:
      TOP: districtCode fullName imgName shortName
      person: middleName prefix suffix
      sessionShortNameMap.ANY: memberId sessionYear
    It is the vendor's own bookkeeping, such as an id, a stamp, a hash or a size.:
      TOP: alternate sessionMemberId
      person: verified
