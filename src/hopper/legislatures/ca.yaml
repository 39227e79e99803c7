# California
time_zone: America/Los_Angeles

chambers:
  upper:
    name: Senate
    office: California State Senate
    member: Senator
    presiding: [President pro Tempore, President]
    seats:
      1: [1..40]
  lower:
    name: Assembly
    office: California State Assembly
    member: Assembly Member
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..80]

bills:
  # The Assembly calls its own resolutions House resolutions.
  prefixes: {AR: HR}

procedure:
  law_numbers:
    'chapter (\d+), statutes of (\d{4})': Chapter {}, Statutes of {}
    'chapter (\d+)': Chapter {}

wordings:
  - OTHER: ['^consideration of governor veto', 'reconsideration granted$', '^in committee reconsideration']
  - REPORTED: ['^from committee that the (?:senate|assembly) amendment be concurred in']
  - RETURNED_AMENDED: ['concurrence in (?:senate|assembly) amendment pending']
  - RECONSIDERED: ['^reconsideration granted']
  - SIGNED: ['^approved by the governor']
  - RECALLED: ['returned by the governor at the request', 'ordered returned from the governor']
  - FAILED:
      - '^from committee filed with the chief clerk pursuant to joint rule'
      - '^returned to secretary of senate pursuant to joint rule'
      - '^from senate committee without further action'

committees:
  meet_weekly: true
  # Of several that a line names, the first has the bill.
  referrals: ['\bto coms?\. on ((?-i:[A-Z][A-Z.,& ]*[A-Z]))(?!\w)']
  names:
    A.,E.,S., & T: Arts, Entertainment, Sports and Tourism
    AGING & L.T.C: Aging and Long-Term Care
    AGRI: Agriculture
    APPR: Appropriations
    B. & F. R: Budget and Fiscal Review
    B. & F.I: Banking and Financial Institutions
    B. & P: Business and Professions
    B. P. & E.D: Business, Professions and Economic Development
    B.&F: Banking and Finance
    C. & C: Communications and Conveyance
    E. & C.A: Elections and Constitutional Amendments
    E., U & C: Energy, Utilities and Communications
    E.M: Emergency Management
    E.Q: Environmental Quality
    E.S & T.M: Environmental Safety and Toxic Materials
    ED: Education
    G.O: Governmental Organization
    H. & C.D: Housing and Community Development
    HIGHER ED: Higher Education
    HUM. S: Human Services
    HUMAN S: Human Services
    INS: Insurance
    JUD: Judiciary
    L. & E: Labor and Employment
    L. GOV: Local Government
    L., P.E. & R: Labor, Public Employment and Retirement
    N.R. & W: Natural Resources and Water
    NAT. RES: Natural Resources
    P. & C.P: Privacy and Consumer Protection
    P. E. & R: Public Employment and Retirement
    PUB. S: Public Safety
    REV. & TAX: Revenue and Taxation
    RLS: Rules
    TRANS: Transportation
    U. & E: Utilities and Energy
    W. P., & W: Water, Parks and Wildlife
    E.D., G., & H.I: Economic Development, Growth, and Household Impact
    M. & V.A: Military and Veterans Affairs

texts:
  added_in_italics: true

sessions:
  special: '{years} {nth} Extraordinary Session'
  numbering: {number: 1, year: 1849}
  known:
    19891990: {year: 1989, until: 1990, convenes: 1988-12-05, adjourns: 1990-11-30}
    19891990 Special Session 1: {year: 1989, until: 1990, special: 1, convenes: 1989-11-02, adjourns: 1990-09-01}
    19911992: {year: 1991, until: 1992, convenes: 1990-12-03, adjourns: 1992-11-30}
    19911992 Special Session 1: {year: 1991, until: 1992, special: 1, convenes: 1990-12-03, adjourns: 1992-11-30}
    19911992 Special Session 2: {year: 1992, special: 1, nth: 2, convenes: 1992-10-08, adjourns: 1992-11-30}
    19931994: {year: 1993, until: 1994, convenes: 1992-12-07, adjourns: 1994-11-30}
    19931994 Special Session 1: {year: 1993, until: 1994, special: 1, convenes: 1992-12-07, adjourns: 1994-11-30}
    19951996: {year: 1995, until: 1996, convenes: 1994-12-05, adjourns: 1996-11-30}
    19951996 Special Session 1: {year: 1995, until: 1996, special: 1, convenes: 1995-01-19, adjourns: 1996-09-01}
    19951996 Special Session 2: {year: 1995, until: 1996, special: 2, convenes: 1995-02-17, adjourns: 1996-09-01}
    19951996 Special Session 3: {year: 1996, special: 1, nth: 3, convenes: 1996-01-04, adjourns: 1996-03-15}
    19951996 Special Session 4: {year: 1996, special: 2, nth: 4, convenes: 1996-02-13, adjourns: 1996-03-28}
    19971998: {year: 1997, until: 1998, convenes: 1996-12-02, adjourns: 1998-11-30}
    19971998 Special Session 1: {year: 1997, until: 1998, special: 1, convenes: 1997-01-14, adjourns: 1998-11-30}
    19992000: {year: 1999, until: 2000, convenes: 1998-12-07, adjourns: 2000-11-30}
    19992000 Special Session 1: {year: 1999, special: 1, convenes: 1999-01-19, adjourns: 1999-04-13}
    20012002: {year: 2001, until: 2002, convenes: 2000-12-02, adjourns: 2002-11-30}
    20012002 Special Session 1: {year: 2001, special: 1, convenes: 2001-01-03, adjourns: 2001-05-15}
    20012002 Special Session 2: {year: 2001, until: 2002, special: 2, convenes: 2001-05-14, adjourns: 2002-05-09}
    20012002 Special Session 3: {year: 2002, special: 1, nth: 3, convenes: 2002-01-03, adjourns: 2002-05-15}
    20032004: {year: 2003, until: 2004, convenes: 2002-12-02, adjourns: 2004-11-30}
    20032004 Special Session 1: {year: 2003, special: 1, convenes: 2002-12-09, adjourns: 2003-07-29}
    20032004 Special Session 2: {year: 2003, special: 2, convenes: 2003-01-23, adjourns: 2003-02-18}
    20032004 Special Session 3: {year: 2003, until: 2004, special: 3, convenes: 2003-11-18, adjourns: 2004-01-15}
    20032004 Special Session 4: {year: 2003, until: 2004, special: 4, convenes: 2003-11-18, adjourns: 2004-11-30}
    20032004 Special Session 5: {year: 2003, until: 2004, special: 5, convenes: 2003-11-18, adjourns: 2004-11-30}
    20052006: {year: 2005, until: 2006, convenes: 2004-12-06, adjourns: 2006-11-30}
    20052006 Special Session 1: {year: 2005, special: 1, convenes: 2005-01-06, adjourns: 2005-10-11}
    20052006 Special Session 2: {year: 2006, special: 1, nth: 2, convenes: 2006-06-27, adjourns: 2006-11-30}
    20072008: {year: 2007, until: 2008, convenes: 2006-12-04, adjourns: 2008-11-30}
    20072008 Special Session 1: {year: 2007, until: 2008, special: 1, convenes: 2007-09-11, adjourns: 2008-11-30}
    20072008 Special Session 2: {year: 2007, until: 2008, special: 2, convenes: 2007-09-11, adjourns: 2008-11-30}
    20072008 Special Session 3: {year: 2008, special: 1, nth: 3, convenes: 2008-01-14, adjourns: 2008-11-30}
    20072008 Special Session 4: {year: 2008, special: 2, nth: 4, convenes: 2008-11-06, adjourns: 2008-11-30}
    20092010: {year: 2009, until: 2010, convenes: 2008-12-01, adjourns: 2010-11-30}
    20092010 Special Session 1: {year: 2009, special: 1, convenes: 2008-12-08}
    20092010 Special Session 2: {year: 2009, special: 2, convenes: 2008-12-08, adjourns: 2009-02-19}
    20092010 Special Session 3: {year: 2009, special: 3, convenes: 2009-01-05, adjourns: 2009-10-26}
    20092010 Special Session 4: {year: 2009, special: 4, convenes: 2009-07-02, adjourns: 2009-07-24}
    20092010 Special Session 5: {year: 2009, until: 2010, special: 5, convenes: 2009-08-31, adjourns: 2010-01-11}
    20092010 Special Session 6: {year: 2009, until: 2010, special: 6, convenes: 2009-10-26, adjourns: 2010-10-08}
    20092010 Special Session 7: {year: 2009, special: 7, convenes: 2009-10-26, adjourns: 2009-11-04}
    20092010 Special Session 8: {year: 2010, special: 1, nth: 8, convenes: 2010-01-11, adjourns: 2010-03-11}
    20112012: {year: 2011, until: 2012, convenes: 2010-12-06, adjourns: 2012-11-30}
    20112012 Special Session 1: {year: 2011, until: 2012, special: 1, convenes: 2010-12-06, adjourns: 2012-01-12}
    20132014: {year: 2013, until: 2014, convenes: 2012-12-03, adjourns: 2014-11-30}
    20132014 Special Session 1: {year: 2013, special: 1, convenes: 2013-01-28, adjourns: 2013-07-01}
    20132014 Special Session 2: {year: 2014, special: 1, nth: 2, convenes: 2014-04-24, adjourns: 2014-11-30}
    20152016: {year: 2015, until: 2016, convenes: 2014-12-01, adjourns: 2016-11-30}
    20152016 Special Session 1: {year: 2015, until: 2016, special: 1, convenes: 2015-06-19, adjourns: 2016-08-31}
    20152016 Special Session 2: {year: 2015, until: 2016, special: 2, convenes: 2015-06-19, adjourns: 2016-05-10}
    20172018: {year: 2017, until: 2018, convenes: 2016-12-05, adjourns: 2018-09-15}
    20192020: {year: 2019, until: 2020, convenes: 2018-12-03, adjourns: 2020-09-13}
    20212022: {year: 2021, until: 2022, convenes: 2020-12-07}
    20232024: {year: 2023, until: 2024, convenes: 2022-12-05, adjourns: 2024-10-01}
    20232024 Special Session 1: {year: 2023, special: 1, convenes: 2022-12-05, adjourns: 2023-01-04}
    20232024 Special Session 2: {year: 2024, special: 1, nth: 2, convenes: 2024-09-01, adjourns: 2024-12-05}
    20252026: {year: 2025, until: 2026, convenes: 2024-12-02, adjourns: 2026-11-30}
    20252026 Special Session 1: {year: 2025, special: 1, convenes: 2024-12-02}
