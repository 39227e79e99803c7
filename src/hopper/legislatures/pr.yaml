# Puerto Rico
time_zone: America/Puerto_Rico

chambers:
  upper:
    name: Senate
    office: Puerto Rico Senate
    member: Senator
    presiding: [President, Presidente, Presidenta]
    seats:
      2: [1..8]
      12: [At-Large]
  lower:
    name: House
    office: Puerto Rico House of Representatives
    member: Representative
    presiding: [Speaker, Presidente, Presidenta]
    seats:
      1: [1..40]
      13: [At-Large]

bills:
  kinds:
    RCS: joint resolution
    RCC: joint resolution
    RKS: concurrent resolution
    RKC: concurrent resolution
    RS: resolution
    RC: resolution
  origins: {PS: upper, RCS: upper, RKS: upper, RS: upper, PC: lower, RCC: lower, RKC: lower, RC: lower}

procedure:
  laws: [bill, joint resolution]
  policy_measures: [bill, joint resolution]
  law_numbers:
    '\bley (?:n[uú]m\.? )?(\d+(?:-\d{4})?)': Ley {}
    '\bres(?:oluci[oó]n|\.) conj(?:unta|\.) (?:n[uú]m\.? )?(\d+(?:-\d{4})?)': Resolución Conjunta {}

wordings:
  - CHAPTERED: ['^(?:res|resolucion) conj(?:unta)? (?:num )?#']
  - VETO_OVERRIDDEN: ['(?:por encima|sobre) (?:del|el) veto']
  - DISAGREED: ['no concurre con (?:las )?enmiendas', 'comite de conferencia (?:designado|nombrado)']
  - CONCURRED: ['concurre con (?:las )?enmiendas']
  - CONFERENCE_ADOPTED: ['(?:aprobado|aprueba) (?:el )?informe (?:del? (?:comite|comision) )?de conferencia']
  - OTHER: ['informe ... conferencia']
  # Most lines name no chamber.
  - RECEIVED by upper: ['^aparece en primera lectura del senado']
  - RECEIVED by lower: ['^aparece en primera lectura de la camara']
  - REFERRED: ['^devuelto a la comision']
  - RECALLED: ['(?:devuelt[oa]|devolucion) (?:por el|al|del) gobernadora?']
  - ENROLLED: ['^se dispone que sea enrolad[oa]']
  - SENT_ON: ['^texto de aprobacion final enviado']

sessions:
  regular: '{number} Legislative Assembly'
  numbering: {number: 20, year: 2025, years: 4}
  known:
    2009-2012: {year: 2009, until: 2012, convenes: 2009-01-14, adjourns: 2013-01-08}
    2013-2016: {year: 2013, until: 2016, convenes: 2013-01-14, adjourns: 2017-01-08}
    2017-2020: {year: 2017, until: 2020, convenes: 2017-01-09, adjourns: 2020-12-31}
    2021-2024: {year: 2021, until: 2024, convenes: 2021-01-11, adjourns: 2024-12-31}
    2025-2028: {year: 2025, until: 2028, convenes: 2025-01-13, adjourns: 2028-12-31}
