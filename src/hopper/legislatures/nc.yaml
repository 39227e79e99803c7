# North Carolina
time_zone: America/New_York

chambers:
  upper:
    name: Senate
    office: North Carolina State Senate
    member: Senator
    presiding: [President, Lieutenant Governor, President Pro Tempore]
    seats:
      1: [1..50]
  lower:
    name: House
    office: North Carolina State House of Representatives
    member: Representative
    presiding: [Speaker, Speaker Pro Tempore]
    seats:
      1: [1..120]

bills:
  prefixes: {H: HB, S: SB}

procedure:
  law_numbers: {'\bSL (\d{4}-\d+)': 'Session Law {}'}

wordings:
  # Local bills and redistricting plans are law once ratified: the governor has no veto over them.
  - ENROLLED: ['^ratified']
  - OTHER: ['^concurred on second reading', '^veto received']
  - CONCURRED: ['^concurred (?:in|on third reading)']
  - RETURNED_AMENDED: ['received for concurrence']

sessions:
  regular: '{years} Session'
  special: '{year} {nth} Extra Session'
  known:
    1985: {year: 1985, until: 1986, convenes: 1985-02-05, adjourns: 1986-07-15}
    1985E1: {year: 1986, special: 1, convenes: 1986-02-18, adjourns: 1986-06-05}
    1987: {year: 1987, until: 1988, convenes: 1987-02-09, adjourns: 1988-07-05}
    1989: {year: 1989, until: 1990, convenes: 1989-01-13, adjourns: 1990-07-28}
    1989E1: {year: 1989, special: 1, convenes: 1989-12-07, adjourns: 1989-12-07}
    1989E2: {year: 1990, special: 1, convenes: 1990-03-06, adjourns: 1990-03-06}
    1991: {year: 1991, until: 1992, convenes: 1991-01-30, adjourns: 1992-07-20}
    1991E1: {year: 1991, until: 1992, special: 1, convenes: 1991-12-30, adjourns: 1992-02-03}
    1993: {year: 1993, until: 1994, convenes: 1993-02-11, adjourns: 1994-07-17}
    1993E1: {year: 1994, special: 1, convenes: 1994-03-03, adjourns: 1994-03-16}
    1995: {year: 1995, until: 1996, convenes: 1995-01-25, adjourns: 1996-06-21}
    1995E1: {year: 1996, special: 1, convenes: 1996-02-21, adjourns: 1996-02-21}
    1995E2: {year: 1996, special: 2, convenes: 1996-07-08, adjourns: 1996-07-23}
    1997: {year: 1997, until: 1998, convenes: 1997-01-29, adjourns: 1998-10-01}
    1997E1: {year: 1998, special: 1, convenes: 1998-03-24, adjourns: 1998-04-30}
    1999: {year: 1999, until: 2000, convenes: 1999-01-27, adjourns: 2000-07-13}
    1999E1: {year: 1999, special: 1, convenes: 1999-12-15, adjourns: 1999-12-16}
    1999E2: {year: 2000, special: 1, convenes: 2000-04-05, adjourns: 2000-04-05}
    2001: {year: 2001, until: 2002, convenes: 2001-01-24, adjourns: 2002-11-13}
    2001E1: {year: 2002, special: 1, convenes: 2002-05-14, adjourns: 2002-11-26}
    2003: {year: 2003, until: 2004, convenes: 2003-01-29, adjourns: 2004-07-18}
    2003E1: {year: 2003, special: 1, convenes: 2003-11-24, adjourns: 2003-11-25}
    2003E2: {year: 2003, special: 2, convenes: 2003-12-09, adjourns: 2003-12-10}
    2003E3: {year: 2004, special: 1, convenes: 2004-11-04, adjourns: 2004-11-04}
    2005: {year: 2005, until: 2006, convenes: 2005-01-26, adjourns: 2006-07-28}
    2007: {year: 2007, until: 2008, convenes: 2007-01-24, adjourns: 2008-07-18}
    2007E1: {year: 2007, special: 1, convenes: 2007-09-10, adjourns: 2007-09-11}
    2007E2: {year: 2008, special: 1, convenes: 2008-03-20, adjourns: 2008-03-20}
    2009: {year: 2009, until: 2010, convenes: 2009-01-28, adjourns: 2010-07-10}
    2011: {year: 2011, until: 2012, convenes: 2011-01-26, adjourns: 2012-07-03}
    2013: {year: 2013, until: 2014, convenes: 2013-01-09, adjourns: 2014-08-20}
    2015: {year: 2015, until: 2016, convenes: 2015-01-14, adjourns: 2016-07-01}
    2015E1: {year: 2016, special: 1, convenes: 2016-02-18, adjourns: 2016-02-19}
    2015E2: {year: 2016, special: 2, convenes: 2016-03-23, adjourns: 2016-03-23}
    2015E3: {year: 2016, special: 3, convenes: 2016-12-13, adjourns: 2016-12-14}
    2015E4: {year: 2016, special: 4, convenes: 2016-12-14, adjourns: 2016-12-16}
    2015E5: {year: 2016, special: 5, convenes: 2016-12-21, adjourns: 2016-12-21}
    2017: {year: 2017, until: 2018, convenes: 2017-01-11, adjourns: 2018-07-04}
    2017E1: {year: 2018, special: 1, convenes: 2018-07-24, adjourns: 2018-08-04}
    2017E2: {year: 2018, special: 2, convenes: 2018-08-24, adjourns: 2018-08-27}
    2017E3: {year: 2018, special: 3, convenes: 2018-10-02, adjourns: 2018-10-15}
    2019: {year: 2019, until: 2020, convenes: 2019-01-09, adjourns: 2020-09-03}
    2021: {year: 2021, until: 2022, convenes: 2021-01-13, adjourns: 2022-07-01}
    2023: {year: 2023, until: 2024, convenes: 2023-01-11, adjourns: 2024-07-01}
    2025: {year: 2025, until: 2026, convenes: 2025-01-11, adjourns: 2026-07-01}
    2025E1: {year: 2025, special: 1, convenes: 2025-11-17, adjourns: 2025-12-01}
