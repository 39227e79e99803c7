# Constructed histories, in the manner of each legislature's clerks.
# A step is the chamber that the vendor files it under (H, S, L or ?) and its line. The first is on 1 March 2025, and
# each is a day after the last. `is` gives the status, and the other keys any field of the timeline. `passed` lists the
# passages, each by its chamber and day of March. A measure is a House bill, but for `measure`.
ak:
  - {is: ENACTED, veto: full, veto_overridden: true, enacted_date: 2025-03-04, steps: [
      H (H) PASSED Y30 N10, S (S) PASSED Y15 N5, H (H) Transmitted to Governor,
      H (H) GOVERNOR VETO OVERRIDDEN Y45 N15, H (H) VETOED BY GOVERNOR 3/3/25]}
  - {is: ADOPTED, measure: joint resolution, passed: H1 S3, steps: [
      H (H) PASSED Y40, H (H) TRANSMITTED TO (S), S (S) PASSED Y20, H (H) Transmitted to Governor]}
  - {is: REFERRED, steps: [H (H) REFERRED TO FINANCE, H (H) FAILED TO ADOPT FIN HCS Y16 N23 A1]}
  - {is: REPORTED, steps: [H (H) L&C RPT 2AM 3NR, 'H (H) NR: ASH, ELM, OAK', H (H) REFERRED TO FINANCE]}
al:
  - {is: ENACTED, measure: joint resolution, passed: H1 S2, steps: [
      H Joint Rule 11, H Enrolled, H Delivered to Governor, H Enacted]}
ar:
  - {is: PASSED, steps: [H Read the third time and passed., H Emergency Clause failed of adoption.]}
  - {is: PASSED_BOTH, steps: [
      H Read the third time and passed., S Read the third time and passed., H DELIVERED TO GOVERNOR.,
      H HB1001 Returned from the Governor as requested.]}
  - {is: ENACTED, law_number: Act 7, steps: [
      H Read the third time and passed., S Read the third time and passed., H Notification that HB1001 is now Act 7]}
az:
  - {is: PASSED, passed: H1, steps: ['H House third reading PASSED voting: (31-28-1-0)', S Transmit to Senate]}
  - {is: ENACTED, law_number: Chapter 12, passed: H1 S3, steps: [
      'H House third reading PASSED voting: (31-28-1-0)', S Senate majority caucus Do pass,
      'S Senate third reading PASSED voting: (16-14-0-0)', H Transmit to Governor, H Governor Signed, H Chapter 12]}
  - {is: VETOED, steps: [H PASSED, S PASSED, H Transmit to Governor, H Governor Vetoed]}
  - {is: REPORTED, steps: [H DP, H W/D]}
ca:
  - {is: PASSED_BOTH, texts_differ: true, steps: [
      H Read third time. Passed., S Read third time. Passed., H In Assembly. Concurrence in Senate amendments pending.,
      'H From committee: That the Senate amendments be concurred in.']}
  - {is: VETOED, steps: [
      H Read third time. Passed., S Read third time. Passed., H Vetoed by Governor.,
      H Consideration of Governor's veto pending., H Consideration of Governor's veto stricken from file.]}
  - {is: ENACTED, veto: item, steps: [
      H Read third time. Passed., S Read third time. Passed., '? Approved by the Governor with item veto.']}
co:
  - {is: FAILED, steps: [H Introduced In House - Assigned to Finance, H House Committee on Finance Postpone Indefinitely]}
  - {is: ENACTED, veto: item, steps: [H House Third Reading Passed, S Senate Third Reading Passed, '? Governor Partial Veto']}
ct:
  - {is: VETOED, law_number: null, steps: [
      H HOUSE PASSED, S SENATE PASSED, H PUBLIC ACT 25-9, H TRANSMITTED TO SECRETARY OF THE STATE,
      H TRANSMITTED BY SECRETARY OF THE STATE TO GOVERNOR, H VETOED BY THE GOVERNOR]}
  - {is: PASSED_BOTH, steps: [H HOUSE PASSED, S SENATE PASSED, H PUBLIC ACT 25-9]}
  - {is: ADOPTED, measure: joint resolution, passed: H1 S2, steps: ['H ADOPTED, HOUSE', 'H ADOPTED, SENATE']}
dc:
  - {is: REFERRED, steps: [L Referred to Committee on Health, L Final Reading]}
  - {is: ENACTED, law_number: D.C. Law 26-4, passed: L1, enacted_date: 2025-03-03, effective_date: 2025-05-08, steps: [
      L Final Reading, '? Transmitted to Mayor', '? Signed by the Mayor and Enacted with Act Number A26-0010',
      'L Law L26-0004, Effective from May 08, 2025 Published in DC Register']}
de:
  - {is: REPORTED, steps: [
      H Reported Out of Committee (Education) in House with 5 Favorable, H Amendment HA 1 to HB 3 - Passed In House by Voice Vote]}
  - {is: ENACTED, veto: full, veto_overridden: true, steps: [
      'H Passed By House. Votes: 30 YES', 'S Passed By Senate. Votes: 15 YES', '? Vetoed by Governor',
      'H Veto Override Passed in House. Votes: 27 YES', 'S Veto Override Passed in Senate. Votes: 14 YES']}
fl:
  - {is: ENACTED, veto: item, law_number: Chapter 2025-9, steps: [
      'H CS passed; YEAS 110, NAYS 0', S Passed; YEAS 38 NAYS 0, H Signed by Officers and presented to Governor,
      '? Approved by Governor', '? Governor vetoed specific Line Item(s)', '? Chapter No. 2025-9']}
  - {is: FAILED, steps: [H Referred to Rules, 'H Laid on Table, companion bill(s) passed, see SB 2 (Ch. 2025-1)']}
  - {is: REPORTED, steps: [H Favorable with CS by Rules, H Laid on Table under Rule 7.18(a), H CS Filed]}
  - {is: INTRODUCED, steps: [H Filed, H 1st Reading (Original Filed Version)]}
  - {is: WITHDRAWN, steps: [H Filed, H Filed in error]}
ga:
  - {is: VETOED, veto: full, steps: [
      H House Passed/Adopted, S Senate Passed/Adopted, H House Date Signed by Governor, '? Veto V2']}
  - {is: PASSED, measure: resolution, steps: [H House Passed/Adopted, S Senate Read and Referred]}
hi:
  - {is: REFERRED, steps: [H Referred to FIN, 'H Received from Governor re: Recommended for Immediate Passage']}
  - {is: ENACTED, law_number: Act 5, enacted_date: 2025-03-04, steps: [
      H Passed Third Reading, S Passed Third Reading, H Transmitted to Governor., H Notice of intent to veto,
      'H Act 005, on 03/04/2025 (Gov. Msg. No. 1105).']}
ia:
  - {is: WITHDRAWN, substituted_by: null, steps: [H Introduced, H SF 7 substituted., H Withdrawn.]}
id:
  - {is: ENACTED, enacted_date: 2025-03-02, effective_date: 2025-07-01, law_number: Chapter 16, steps: [
      H Read third time in full - PASSED, S Read third time in full - PASSED,
      'H Reported Signed by Governor on March 2, 2025 Session Law Chapter 16 Effective: 07/01/2025']}
il:
  - {is: VETOED, steps: [H Passed Both Houses, H Sent to the Governor, H Governor Amendatory Veto]}
  - {is: ENACTED, veto: null, law_number: Public Act 104-0009, steps: [
      H Passed Both Houses, H Governor Amendatory Veto, H Both Houses Accepted Amendatory Veto,
      H Governor Certifies Changes, H Public Act . . . . 104-0009]}
  - {is: ENACTED, veto_overridden: true, steps: [
      H Passed Both Houses, H Governor Vetoed, H Override Governor Veto - House Passed 075-040-000,
      S Override Governor Veto - Senate Passed 040-015-000, H Both Houses Override Total Veto]}
in:
  - {is: ENACTED, law_number: Public Law 12, passed: H1 S2, steps: [
      'H Third reading: passed; Roll Call 4: yeas 90, nays 2', 'S Third reading: passed; Roll Call 9: yeas 40, nays 9',
      S Returned to the House without amendments, H Signed by the Speaker, S Signed by the President Pro Tempore,
      H Signed by the Governor, H Public Law 12]}
  - {is: ENACTED, veto_overridden: true, steps: [
      H Signed by the Speaker, H Vetoed by the Governor, 'H Veto overridden by the House; Roll Call 5: yeas 67, nays 28',
      'S Veto overridden by the Senate; Roll Call 7: yeas 32, nays 15', H Public Law 177]}
ks:
  - {is: PASSED_BOTH, texts_differ: true, measure: concurrent resolution, passed: H1 S2 S4, steps: [
      H Final Action - Adopted, S Final Action - Substitute adopted, H Nonconcurred with amendments,
      S Conference Committee Report was adopted, H Conference Committee Report not adopted]}
ky:
  - {is: ENACTED, veto_overridden: true, law_number: Chapter 8, passed: H1 S3, enacted_date: 2025-03-10, steps: [
      'H 3rd reading, passed 80-19', H received in Senate, 'H 3rd reading, passed 31-6', H received in House,
      'H enrolled, signed by President of the Senate', H Vetoed, H veto overridden, H passed 80-19,
      H received in Senate, H veto overridden, H delivered to Secretary of State (Acts Ch. 8)]}
la:
  - {is: ENACTED, law_number: Act 3, effective_date: 2025-08-01, passed: H1 S2, steps: [
      'H Read third time by title, roll called on final passage, yeas 99, nays 0. Finally passed, title adopted, ordered to the Senate.',
      'S Read by title, passed by a vote of 38 yeas and 0 nays, and ordered returned to the House. Motion to reconsider tabled.',
      H Enrolled and signed by the Speaker of the House., H Sent to the Governor for executive approval.,
      H Becomes Act No. 3 without the Governor's signature., 'H Effective date: 08/01/2025.']}
  - {is: VETOED, steps: [H Sent to the Governor., H Veto message received and read.]}
  - {is: ENACTED, veto: item, steps: [
      H Sent to the Governor., H Signed by the Governor with one or more line-item vetoes. Becomes Act No. 1.,
      H Veto message received and read.]}
  - {is: ADOPTED, measure: concurrent resolution, passed: H1 S2, steps: [
      'H Read by title, rules suspended, adopted, ordered to the Senate.',
      S Senate amendments read and adopted. Read by title and concurred in by a vote of 30 yeas and 1 nays.,
      'H Read by title, roll called, yeas 80, nays 3, Senate amendments concurred in.', S Signed by the President of the Senate.]}
  - {is: FAILED, steps: [
      'H Read third time by title, amended, roll called on final passage, yeas 41, nays 52. Failed to pass, motion to reconsider pending.']}
ma:
  - {is: REFERRED, steps: [H Referred to the committee on Revenue, 'H Enacted as section 9 of the General Appropriation Bill, see H4000']}
  - {is: PASSED_BOTH, steps: [
      H Passed to be engrossed, S Passed to be engrossed, S Laid before the Governor,
      H Governor returned to the House with recommendation of amendment]}
  - {is: ENACTED, veto: item, law_number: Chapter 9 of the Acts of 2025, steps: [
      H Passed to be engrossed, S Passed to be engrossed, H Enacted, S Enacted and laid before the Governor,
      '? Signed (in part) by the Governor, Chapter 9 of the Acts of 2025']}
  - {is: PASSED, steps: [H Enacted]}
  - {is: PASSED_BOTH, texts_differ: true, steps: [
      H Passed to be engrossed, S Amendment adopted, S Passed to be engrossed,
      H House concurred in the Senate amendment with a further amendment]}
  - {is: PASSED_BOTH, texts_differ: false, steps: [
      H Passed to be engrossed, S Amendment adopted, S Passed to be engrossed,
      H House concurred in the Senate amendment with a further amendment, S Senate concurred in the House further amendment]}
md:
  - {is: ENACTED, veto_overridden: true, law_number: Chapter 4, passed: H1 S2, steps: [
      H Third Reading Passed, S Third Reading Passed, H Returned Passed, '? Vetoed by the Governor (Policy)',
      H Overridden, S Overridden, '? Gubernatorial Veto Override - Chapter 4']}
  - {is: PASSED_BOTH, texts_differ: true, steps: [
      H Third Reading Passed, S Second Reading Passed with Amendments, S Third Reading Passed]}
me:
  - {is: ENACTED, veto: full, veto_overridden: true, enacted_date: 2025-03-04, steps: [
      H PASSED TO BE ENACTED. Sent for concurrence., 'S PASSED TO BE ENACTED, in concurrence.',
      'H This Bill, having been returned by the Governor, together with objections to the same pursuant to Article IV, Part Third, Section 2 of the Constitution of the State of Maine, after reconsideration, the House proceeded to vote on the question: "Shall this Bill become a law notwithstanding the objections of the Governor?" 120 having voted in the affirmative and 20 in the negative, it was the vote of the House that the Bill become a law notwithstanding the objections of the Governor, since two-thirds so voted.',
      'S In Senate, this Bill, having been returned by the Governor, together with objections to the same pursuant to the provisions of the Constitution of the State of Maine, after reconsideration, the Senate proceeded to vote on the question: "Shall this Bill become a law notwithstanding the objections of the Governor?" 30 In Favor and 5 Against, accordingly it was the vote of the Senate that the Bill become law and the VETO was OVERRIDDEN.']}
  - {is: VETOED, steps: [
      H PASSED TO BE ENACTED., 'S PASSED TO BE ENACTED, in concurrence.',
      'H This Bill, having been returned by the Governor, together with objections to the same, the House proceeded to vote on the question: Shall this Bill become a law notwithstanding the objections of the Governor?',
      'H 70 having voted in the affirmative and 75 in the negative, it was the vote of the House that the Bill not become a law and the Veto was SUSTAINED.']}
  - {is: PASSED, steps: [H PASSED TO BE ENGROSSED., S PASSED TO BE ENGROSSED in concurrence., H PASSED TO BE ENACTED.]}
  - {is: REPORTED, steps: [
      L Reported Out - OTP-AM, 'H On motion of Representative QUILL of Bath House Amendment "A" (H-2) was INDEFINITELY POSTPONED.',
      S On motion by Senator REED of York TABLED pending motion by Senator VANE of Knox to ACCEPT the Report . FAILED]}
  - {is: REFERRED, steps: [H The Bill was REFERRED to the Committee on TAXATION., L Voted - OTP-AM]}
  - {is: FAILED, steps: [L Reported Out - ONTP/OTP, S Majority Ought Not to Pass Report ACCEPTED In NON-CONCURRENCE]}
  - {is: PASSED_BOTH, texts_differ: false, passed: H2 S3, steps: [
      'S Committee Amendment "A" (H-7) READ. READ and ADOPTED in concurrence', H PASSED TO BE ENACTED.,
      'S PASSED TO BE ENACTED, in concurrence.']}
  - {is: REPORTED, steps: [H PASSED TO BE ENACTED., H The House RECONSIDERED whereby the Bill was PASSED TO BE ENACTED.]}
mi:
  - {is: PASSED, passed: H1, steps: ['H Passed; Given Immediate Effect Roll Call #4', S Passed By House With Immediate Effect]}
mn:
  - {is: VETOED, law_number: null, steps: [
      '? Presented to Governor', "? Governor's action Veto", '? Secretary of State Chapter 45']}
  - {is: ENACTED, veto: item, steps: [
      '? Presented to Governor', "? Governor's action Line Item Veto", '? Secretary of State Chapter 4']}
mo:
  - {is: ENACTED, passed: H2 S3, steps: [
      H Perfected with Amendments (H), 'H Third Read and Passed (H) - AYES: 120 NOES: 20', S Third Read and Passed (S),
      S Truly Agreed To and Finally Passed, H Delivered to Governor, H Approved by Governor (G)]}
  - {is: ENACTED, veto: item, steps: [H Delivered to Governor, H Vetoed in Part by Governor (G), H Failed to Pass over Veto (H)]}
  - {is: VETOED, steps: [H Delivered to Governor, H Vetoed by Governor (G), H Passed Over Veto (H), S No motion made to override Governor's veto]}
  - {is: ADOPTED, measure: joint resolution, steps: [H Truly Agreed To and Finally Passed, H Delivered to Secretary of State]}
  - {is: PASSED_BOTH, texts_differ: true, steps: [
      H Third Read and Passed (H), S Third Read and Passed (S),
      'H House Refuses to Adopt, Requests Senate to Recede or Grant Conference (H)']}
  - {is: PASSED_BOTH, texts_differ: true, steps: [H Third Read and Passed (H), S SS Adopted (S), S Third Read and Passed (S)]}
ms:
  - {is: VETOED, veto_overridden: false, steps: [H Passed, S Passed, '? Vetoed', H Veto Overridden]}
mt:
  - {is: PASSED, texts_differ: false, steps: [H (H) 3rd Reading Passed, S (S) Committee Executive Action--Bill Not Concurred]}
  - {is: PASSED_BOTH, texts_differ: true, steps: [
      H (H) 3rd Reading Passed, S (S) 3rd Reading Concurred, H (H) 3rd Reading Not Passed as Amended by Senate]}
  - {is: ENACTED, veto_overridden: true, passed: H2 S4, steps: [
      H (H) 2nd Reading Passed, H (H) 3rd Reading Passed, S (S) 2nd Reading Concurred, S (S) 3rd Reading Concurred,
      H (H) Vetoed by Governor, H (H) Veto Override Vote Mail Poll in Progress, H (H) Veto Overridden by Legislature,
      '? Chapter Number Assigned']}
  - {is: VETOED, steps: [H (H) Vetoed by Governor, H (H) Veto Override Failed in Legislature]}
  - {is: REPORTED, steps: [H (H) 3rd Reading Passed, H (H) Reconsidered Previous Action; Placed on 2nd Reading]}
nc:
  - {is: ENACTED, law_number: Session Law 2025-3, steps: [H Passed 3rd Reading, S Passed 3rd Reading, '? Ratified', '? Ch. SL 2025-3']}
nd:
  - {is: FAILED, steps: ['H Second reading, passed, yeas 50 nays 43', H Reconsidered, 'H Second reading, failed to pass']}
  - {is: ENACTED, enacted_date: 2025-03-02, steps: [H Sent to Governor, L Filed with Secretary Of State]}
ne:
  - {is: VETOED, steps: [
      L Passed on Final Reading 32-17-0, '? Returned by Governor without approval on March 2, 2025',
      L Quill MO1 That the bill becomes law notwithstanding the objections of the Governor filed,
      L Failed to become law notwithstanding the objections of the Governor 24-24-1]}
  - {is: ENACTED, veto_overridden: true, steps: [
      '? Returned by Governor without approval', L Passed notwithstanding objections of Governor 30-19-0]}
nh:
  - {is: PASSED, passed: H4, steps: [
      'H Ought to Pass: MA VV', H Referred to Finance, 'H Committee Report: Ought to Pass', 'H Ought to Pass: MA VV']}
nj:
  - {is: REPORTED, substituted_by: S 12, steps: ['H Reported out of Assembly Committee, 2nd Reading', H Substituted by S12 (1R)]}
  - {is: ENACTED, veto: null, law_number: 'P.L. 2025, c. 4', steps: [
      H Passed by the Assembly (70-1-0), S Passed Senate (Passed Both Houses) (38-0),
      'H Conditional Veto, Received in the Assembly', H Passed by the Assembly (72-0-0),
      S Passed Senate (Passed Both Houses) (39-0), 'H Approved P.L.2025, c.4.']}
  - {is: VETOED, veto: pocket, steps: [S Passed Senate (Passed Both Houses), 'H Pocket Veto - Bills not Acted on by Governor-end of Session']}
  - {is: VETOED, veto: full, steps: [S Passed Senate (Passed Both Houses), 'H Absolute Veto, Received in the Assembly']}
  - {is: VETOED, steps: [
      S Passed Senate (Passed Both Houses), "H Conditional Veto, Received, 2nd Reading on Concur with Governor's Recommendations"]}
  - {is: PASSED_BOTH, texts_differ: true, steps: [
      H Passed Assembly (70-1-0), S Passed Senate (30-2), 'H Received in the Assembly, 2nd Reading on Concurrence']}
  - {is: REPORTED, steps: [H Passed Assembly (41-30-0), H Rescind Vote]}
nm:
  - {is: ENACTED, law_number: Chapter 13, enacted_date: 2025-03-21, steps: [
      'H Passed in the House of Representatives - Y:65 N:1', 'S Passed in the Senate - Y:40 N:0',
      '? Signed by Governor - Chapter 13 - Mar. 21']}
  - {is: VETOED, veto: pocket, steps: [H passed House, S passed Senate, '? Pocket Veto']}
  - {is: INTRODUCED, steps: [H Sent to House Pre-file, H withdrawn printed germane prefile]}
  - {is: FAILED, steps: [H Sent to House Judiciary Committee, H tabled indefinitely]}
nv:
  - {is: ENACTED, passed: H1 S2, law_number: Chapter 5, steps: [
      'H Read third time. Passed. Title approved. To Senate. In Senate. Read first time.',
      'H Read third time. Passed. To Assembly. In Assembly. To enrollment.',
      '? Enrolled and delivered to Governor. Approved by the Governor. Chapter 5.']}
ny:
  - {is: REPORTED, substituted_by: S 7, steps: [H REPORTED, H SUBSTITUTED BY S7A]}
  - {is: REPORTED, substituted_by: null, steps: [H REPORTED, H SUBSTITUTED BY S7A, H SUBSTITUTION RECONSIDERED]}
  - {is: REPORTED, steps: [H PASSED ASSEMBLY, S REFERRED TO RULES, H VOTE RECONSIDERED - RESTORED TO THIRD READING]}
oh:
  - {is: ENACTED, enacted_date: 2025-03-02, effective_date: 2025-03-03, last_action_date: 2025-03-02, steps: [
      L Sent To The Governor, L Signed By The Governor, L Effective]}
ok:
  - {is: ENACTED, passed: H1 S4, steps: [
      'H Third Reading, Measure passed: Ayes: 90 Nays: 0', 'H Engrossed, signed, to Senate', S Enacting clause stricken,
      'S Measure passed: Ayes: 40 Nays: 5', H Referred for enrollment, 'H Enrolled, signed, to Senate',
      H Sent to Governor, H Becomes law without Governor's signature 03/08/2025]}
  - {is: ENACTED, veto_overridden: true, steps: [
      H Vetoed 03/01/2025, 'H Veto overridden: Ayes: 80 Nays: 9', 'S Veto overridden: Ayes: 40 Nays: 5', H Filed with Secretary of State]}
  - {is: VETOED, veto: pocket, steps: [H Sent to Governor, H Pocket veto 03/02/2025]}
or:
  - {is: FAILED, steps: [H Referred to Rules., H In committee upon adjournment.]}
pa:
  - {is: ENACTED, law_number: Act 2 of 2025, passed: H1 S2, steps: [
      H Third consideration and final passage (203-0), S Third consideration and final passage (50-0), H Signed in House,
      S Signed in Senate, '? Presented to the Governor', '? Approved by the Governor', '? Act No. 2 of 2025']}
  - {is: VETOED, steps: ['? Presented to the Governor', '? Vetoed by the Governor', '? Veto No. 1', H Laid on the table]}
  - {is: ADOPTED, steps: [H Signed in House, S Signed in Senate, '? Filed in the Office of the Secretary of the Commonwealth', '? Pamphlet Laws Resolution No. 1']}
pr:
  - {is: ENACTED, law_number: Ley 12-2025, passed: H1 S2, steps: [
      H Aprobado por Cámara en Votación Final, S Aprobado por el Senado en Votación Final,
      H Firmado por el Presidente de la Cámara, '? Enviado a la Gobernadora', '? Ley Núm. 12-2025']}
ri:
  - {is: ENACTED, enacted_date: 2025-03-04, steps: [
      H House read and passed, S Senate passed in concurrence, '? Transmitted to Governor',
      "? Effective without Governor's signature"]}
sc:
  - {is: ENACTED, veto: item, steps: [L Ratified R 9, L Certain items vetoed by Governor, H Veto sustained]}
  - {is: REPORTED, steps: [H Read third time, H Reconsidered vote whereby read third time]}
sd:
  - {is: ENACTED, passed: H2 S3, steps: [
      'H Judiciary Do Pass, Passed, YEAS 11, NAYS 2.', 'H House of Representatives Do Pass, Passed, YEAS 60, NAYS 10.',
      'S Senate Do Pass, Passed, YEAS 30, NAYS 4.', H Signed by the Speaker H.J. 287, H Delivered to the Governor,
      'H Signed by the Governor on March 6, 2025 H.J. 290']}
  - {is: VETOED, steps: ['H Vetoed by the Governor on March 1, 2025', 'H House of Representatives Veto override, Failed, YEAS 40, NAYS 30.']}
  - {is: ADOPTED, measure: concurrent resolution, passed: H1 S2, steps: [
      'H House of Representatives Adopt Resolution as amended , Passed, YEAS 50, NAYS 9 H.J. 90',
      'S Senate Concurred in Resolution as Amended , Passed, YEAS 30, NAYS 4 S.J. 80']}
  - {is: FAILED, measure: resolution, steps: ['H House of Representatives Adopt Resolution , Failed, YEAS 9, NAYS 50']}
  - {is: ENACTED, veto_overridden: true, steps: [
      S Vetoed by the Governor H.J. 90, 'S Veto override , Passed, YEAS 60, NAYS 9 H.J. 95',
      'S Veto override , Passed, YEAS 30, NAYS 4 S.J. 88', S Delivered veto override to the Secretary of State H.J. 99]}
tn:
  - {is: ENACTED, law_number: null, steps: [H Comp. SB subst., H Comp. became Pub. Ch. 12]}
  - {is: ENACTED, law_number: Public Chapter 12, effective_date: 2025-07-01, passed: H2 S3, steps: [
      'H P2C, ref. to Education Committee', 'H Passed H., Ayes 90, Nays 0', 'S Passed Senate, Ayes 32, Nays 0',
      S Signed by Senate Speaker, H Returned by Governor without signature., H Pub. Ch. 12, H Effective date(s) 07/01/2025]}
  - {is: ADOPTED, measure: joint resolution, passed: H1 S2, steps: [
      'H Adopted as am., Ayes 70, Nays 20, PNV 0', 'H Rules Suspended, Concurred, voice vote']}
  - {is: PASSED, measure: joint resolution, passed: S1, steps: ['H Rules Suspended, Adopted voice vote']}
  - {is: PASSED_BOTH, texts_differ: true, steps: [
      'H Passed H., Ayes 90, Nays 1', 'S Passed Senate as amended, Ayes 30, Nays 1', H Senate adopted Amendment]}
  - {substituted_by: SJR 40, measure: joint resolution, steps: [H Filed for introduction, H H. subst. & concurred in SJR 40]}
tx:
  - {is: INTRODUCED, steps: [H Filed, H Transmitted to the Governor]}
  - {is: ENACTED, effective_date: 2025-09-01, passed: H1 S2, steps: [
      H Passed, S Passed, H Senate passage reported, '? Sent to the Governor', "? Filed without the Governor's signature",
      '? Effective on 9/1/25']}
  - {is: REFERRED, steps: [H Referred to Calendars, H Motion to override the ruling of the chair failed]}
  - {is: REFERRED, steps: [H Filed, H Copy delivered to the Governor, H Referred to State Affairs]}
us:
  - {is: ENACTED, veto_overridden: true, law_number: Public Law 119-3, steps: [
      H Vetoed by President., H Passed House over veto, S Passed Senate over veto by Yea-Nay Vote., 'H Became Public Law No: 119-3.']}
  - {is: ADOPTED, measure: joint resolution, title: Proposing an amendment to the Constitution of the United States, steps: [
      H On passage Passed by the Yeas and Nays, S Passed Senate without amendment by Yea-Nay Vote.]}
ut:
  - {is: FAILED, steps: [H House/ 1st reading (Introduced), H House/ strike enacting clause, H House/ filed]}
  - {is: VETOED, steps: [H House/ to Governor, '? Governor Veto filed in Lieutenant Governor''s office']}
va:
  - {is: VETOED, passed: H1 S3, steps: [
      H Read third time and passed House (51-Y 48-N), 'H VOTE: Passage (51-Y 48-N)', S Passed Senate (21-Y 19-N),
      H Enrolled Bill communicated to Governor, '? Vetoed by Governor', H Requires 64 affirmative votes to override veto,
      H House sustained Governor's veto]}
  - {is: ENACTED, law_number: Chapter 7, effective_date: 2025-07-01, steps: [
      H Enrolled Bill communicated to Governor, H Governor's recommendation received by House,
      H House concurred in Governor's recommendation, S Senate concurred in Governor's recommendation,
      'H Enacted, Chapter 7 (effective 7/1/25)']}
  - {is: VETOED, steps: [
      H Governor's recommendation received by House, H House rejected Governor's recommendation,
      H Communicated to Governor, '? Vetoed by Governor']}
  - {is: FAILED, passed: '', steps: [H Referred to Committee on Rules, H Passed by with letter in Rules]}
  - {is: REFERRED, steps: [H Referred to Committee on Finance, H Subcommittee recommends reporting (6-Y 2-N)]}
  - {is: REPORTED, steps: [H Passed House (50-Y 49-N), H Reconsideration of passage agreed to by House]}
  - {is: PASSED_BOTH, texts_differ: true, measure: joint resolution, steps: [
      H Agreed to by House (90-Y 2-N), S Agreed to by Senate with substitute (30-Y 9-N)]}
vt:
  - {is: ENACTED, veto_overridden: true, passed: H1 S2, steps: [
      H Read third time and passed, S Read 3rd time & passed in concurrence, 'H Vetoed by the Governor March 3, 2025',
      'H Roll Call Results Passed -- Needed 100 of 150 to Pass -- Yeas = 107, Nays = 42',
      H Governor's veto overridden, 'S House message: House overrode Governor''s veto',
      'S Governor''s veto overridden, roll call, Yeas 20, Nays 10']}
  - {is: VETOED, steps: [
      'S House message: Governor vetoed bill on March 1, 2025', H Governor's veto overridden,
      'S House message: House overrode Governor''s veto']}
  - {is: ENACTED, steps: ['H Allowed to become law without the signature of the Governor on March 1, 2025']}
  - {is: PASSED_BOTH, texts_differ: true, passed: H1 S2, steps: [
      H Read third time and passed, S Read 3rd time & passed in concurrence with proposal of amendment,
      H Senate proposal of amendment not concurred in and Committee of Conference requested]}
  - {is: PASSED_BOTH, texts_differ: false, steps: [
      H Read third time and passed, S Read 3rd time & passed in concurrence,
      'H Rep. Quill of Eden moved to reconsider, which was disagreed to']}
wa:
  - {is: ADOPTED, measure: resolution, steps: [S Referred to Higher Education., S Confirmed.]}
  - {is: ENACTED, veto: item, law_number: 'Chapter 9, Laws of 2025', effective_date: 2025-07-27, passed: H1 S2, steps: [
      'H Third reading, passed; yeas, 90; nays, 7', 'S Third reading, passed; yeas, 40; nays, 9', H Speaker signed.,
      S President signed., H Delivered to Governor., H Governor partially vetoed., 'H Chapter 9, 2025 Laws PV.',
      H Effective date 7/27/2025.]}
  - {is: PASSED_BOTH, texts_differ: true, passed: H1 S2, steps: [
      'H Third reading, passed; yeas, 60', 'S Third reading, passed; yeas, 30', H House refuses to concur in the Senate amendments.,
      S Conference committee report adopted., S Bill as amended violated Senate Rule 9.]}
wi:
  - {is: FAILED, steps: [H Read a third time and passed, S Failed to concur in pursuant to Senate Joint Resolution 1]}
  - {is: ADOPTED, measure: joint resolution, steps: [H Adopted, S Concurred in, H Published 3-3-2025. Enrolled Joint Resolution 1]}
wv:
  - {is: REFERRED, steps: [H To House Judiciary, 'H Chapter 104, Acts, Regular Session, 2025']}
  - {is: ENACTED, veto: null, steps: [
      H Vetoed by Governor 3/1/2025, H House reconsidered and passed bill, S Senate reconsidered and passed bill,
      H To Governor 3/4/2025, H Approved by Governor 3/5/2025]}
wy:
  - {is: PASSED_BOTH, texts_differ: false, steps: [
      'H H 3rd Reading:Passed 60-0', 'S S 3rd Reading:Passed 30-1', 'H H Concur:Failed 9-50',
      'H H Recede from Non-Concurrence : 50-9']}
  - {is: ENACTED, veto_overridden: true, law_number: Chapter 9, passed: H1 S2, steps: [
      'H H 3rd Reading:Passed 60-0-2-0-0', 'S S 3rd Reading:Passed 28-3-0-0-0', '? Assigned Number HEA No. 0035',
      '? Governor Vetoed HEA No. 0035', 'H H Override Veto:Passed 45-16-1-0-0', 'S S Override Veto:Passed 22-9-0-0-0',
      '? Assigned Chapter Number 9']}
  - {is: REPORTED, passed: '', steps: [
      'H H 3rd Reading:Failed 28-30', 'H H 3rd Reading:H Bill Reconsideration Motion Passed by Roll Call 33-27', 'H H COW:Passed']}
  - {is: ENACTED, enacted_date: 2025-03-02, steps: [
      '? Assigned Number HEA No. 0012', '? Became Law without Signature', '? Assigned Chapter Number 40']}
