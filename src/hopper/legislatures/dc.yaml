# District of Columbia
time_zone: America/New_York
executive: Mayor

chambers:
  legislature:
    name: Council
    office: District of Columbia Council
    member: Councilmember
    presiding: [Chairman, Chair Pro Tempore]
    seats:
      1: [Chairman, Ward 1..8]
      4: [At-Large]

procedure:
  law_numbers:
    '\bL(\d\d)-0*(\d+)': D.C. Law {}-{}
    '\bA(\d\d)-0*(\d+)': D.C. Act {}-{}

wordings:
  - VOTED: ['^final reading(?: cc)?$']
  - ATTESTED: ['^approved with resolution number']
  - ENACTED: ['^resolution # effective']
  - SIGNED: ['^signed by the mayor']
  # An act is enacted before Congress reviews it, and gets its law number after.
  - CHAPTERED: ['^transmitted to congress']
  - OTHER: ['^retained by the council']
  - ADOPTED: ['deemed approved']
  - FAILED: ['deemed disapproved', '^disapproved', '^expired']

committees:
  # It is a standing committee here, and not the floor.
  names: {Committee of the Whole: Committee of the Whole}

sessions:
  regular: 'Council Period {cardinal}'
  numbering: {number: 26, year: 2025}
  known:
    19: {year: 2011, until: 2012, convenes: 2011-01-01, adjourns: 2012-12-31}
    20: {year: 2013, until: 2014, convenes: 2013-01-01, adjourns: 2014-12-31}
    21: {year: 2015, until: 2016, convenes: 2015-01-01, adjourns: 2016-12-31}
    22: {year: 2017, until: 2018, convenes: 2017-01-02, adjourns: 2018-12-31}
    23: {year: 2019, until: 2020, convenes: 2019-01-02, adjourns: 2020-12-31}
    24: {year: 2021, until: 2022, convenes: 2021-01-02, adjourns: 2022-12-31}
    25: {year: 2023, until: 2024, convenes: 2023-01-02, adjourns: 2024-12-31}
    26: {year: 2025, until: 2026, convenes: 2025-01-02, adjourns: 2026-12-31}
