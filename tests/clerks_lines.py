"""Constructed lines, in the manner of legislatures for which no labelled actions are at hand."""

_LINES = """
INTRODUCED
    Introduced in Senate
    First Reading House H.J. 12
    was introduced and adopted in lieu of SB 12
    House First Reading.
    Prefiled for introduction.
    introduced by Representative Sample
    Read 1st time & placed on Calendar for notice
    Received in the Senate. Read first time by title and placed on the Calendar for a second reading.
    Read by title. Lies over under the rules.
    Introduced and Assigned to Judiciary Committee in House
    First read in Senate and referral to committee waived
    Aparece en Primera Lectura del Senado
REFERRED
    Remitido a Comisión de Reglas
    First read in House and referred to House Judiciary H.J. 12
    First reading: referred to Committee on Public Health
    Under the rules, provisionally referred to the Committee on Education.
    Read by title, under the rules, referred to the Committee on Transportation.
    Committee on Taxation suggested and ordered printed. The Bill was REFERRED to the Committee on TAXATION.
    Re-committed to APPROPRIATIONS
    Adopted in lieu of the original bill HB 12, and Assigned to Finance Committee in House
    Read by title, amended, ordered engrossed, recommitted to the Committee on Appropriations.
    Read by title. Committee amendments read and adopted. Ordered engrossed and recommitted to the Committee on Finance.
    Referred to Committee on Ways and Means per Rule 35(a), pending entry on the Notice Calendar
    Second Reading referred to Rules
    Read by title. Committee amendments read and adopted. Referred to the Legislative Bureau.
    Rereferred to Committee on Government Operations
    Referred to Veterans Affairs and Emergency Preparedness; Rules
    Referred to the Committee on Governor's Appointments
REPORTED
    Comisión no recomienda aprobación de la medida
    DP
    DPA/SE
    State Affairs Adopt Resolution, Passed, YEAS 7, NAYS 0
    Notice Calendar: Favorable with Amendment
    Reported Out of Committee (Judiciary) in House with 2 Favorable, 5 On Its Merits
    Favorable by Health Policy; YEAS 9 NAYS 0
    CS/CS by Rules; YEAS 20 NAYS 1
    Committee report: amend do pass, adopted
    Reported with amendments (12-0).
    Reported Out: ONTP
    Voted: OTP-AM
    REPORTED BY COMMITTEE OF THE WHOLE FAVORABLY WITHOUT AMENDMENT(S)
    reported with recommendation with substitute (H-1)
    CR; Do Pass, amended by committee substitute Rules Committee
    Reported Do Pass, amended by committee substitute Finance committee; CR filed
    Re-reported on concurrence, as committed
    Judiciary Do Pass Amended, Passed, YEAS 7, NAYS 0.
    Rep. Sample of Exampleton reported for the Committee on Education
    Read 2nd time, reported favorably with recommendation of amendment by Senator Sample
    FIN - Majority; 1st substitute bill be substituted, do pass.
    Minority; without recommendation.
    Passed to Rules Committee for second reading.
    FIN - Executive action taken by committee.
    Executive action taken in the House Committee on Finance at 8:00 AM.
    Committee on Finance discharged
    Rules Committee relieved of further consideration. Placed on second reading.
AMENDED
    Aprobado con enmiendas en sala
    Amendment HA 1 to HB 12 - Passed In House by Voice Vote
    Amendment(s) adopted (123456)
    Amendment #1 (Sample) prevailed; voice vote
    Second reading: amended, ordered engrossed
    Second consideration, with amendments
    Amended on third consideration
    Judiciary Motion to amend, Passed, Amendment 1001A
    substitute (H-1) adopted and amended
    SA's read, adopted
    General Order, Amended
    Report of Committee on Judiciary agreed to
    1st substitute bill substituted.
    Read by title, amended, ordered engrossed, passed to 3rd reading.
    Report READ and ACCEPTED. READ ONCE. Committee Amendment "A" (H-12) READ and ADOPTED.
    Recommendation of amendment by Committee on Finance agreed to
    Senate proposal of amendment concurred in
PASSED
    PASSED
    Engrossed, signed, to Senate
    Engrossed to House
    On motion by Senator SAMPLE of Example READ and ADOPTED. Sent down for concurrence.
    Rules suspended. Read first and second time by title and concurred in, ordered returned to the House.
    Considered, and agreed to without amendment
    Firmado por la Presidenta de la Cámara
    Passed By House. Votes: 39 YES 2 ABSENT
    Passed in Senate by Voice Vote
    CS passed as amended; YEAS 110, NAYS 0
    CS/CS passed; YEAS 38 NAYS 0
    Third reading: passed; Roll Call 12: yeas 90, nays 0
    First reading: adopted voice vote
    Second reading: adopted standing vote
    Read by title, passed by a vote of 38 yeas and 0 nays, and sent to the House. Motion to reconsider tabled.
    Senate floor amendments read and adopted. Read by title, passed by a vote of 36 yeas and 1 nays.
    Read third time by title, amended, roll called on final passage, yeas 98, nays 0. Finally passed, title adopted.
    Read by title, rules suspended, resolution adopted.
    Read by title and adopted by a vote of 35 yeas and 0 nays.
    Read by title and concurred in.
    Under suspension of the Rules, READ A SECOND TIME and PASSED TO BE ENGROSSED.
    PASSED TO BE ENACTED. Sent for concurrence. ORDERED SENT FORTHWITH.
    This being an emergency measure, a two-thirds vote was necessary. PASSED TO BE ENACTED.
    On motion by Senator SAMPLE of Example taken from the Special Appropriations Table FINALLY PASSED
    passed; given immediate effect Roll Call #12 Yeas 100 Nays 4 Excused 0 Not Voting 6
    Third Reading, Measure and Emergency passed: Ayes: 90 Nays: 0
    Measure and Emergency passed: Ayes: 44 Nays: 1
    Fourth Reading, Measure passed: Ayes: 80 Nays: 9
    Third consideration and final passage (203-0)
    Final passage (50-0)
    Third consideration, with amendments, and final passage (49-0)
    Passed final passage as recommended by conference committee; yeas, 50
    Lifted From Table and Passed By House. Votes: 30 YES
    Introduced in the Senate. Read by title and adopted.
    Read by title, roll called, yeas 90, nays 0. The resolution was adopted, ordered to the Senate.
    CCR adopted; Measure passed: Ayes: 40 Nays: 2
    Ought to Pass Report READ and ACCEPTED. READ A SECOND TIME and PASSED TO BE ENGROSSED
    House of Representatives Do Pass Amended, Passed, YEAS 60, NAYS 8.
    Senate Adopt Resolution, Passed, YEAS 33, NAYS 0.
    Senate Concurred in resolution, Passed, YEAS 33, NAYS 0.
    Read 3rd time & passed in concurrence with proposal of amendment
    Rules suspended & read 3rd time & passed on roll call, Yeas 20, Nays 9
    Adopted pursuant to Joint Rule 16b
    Read & adopted on the part of the Senate
    Passed final passage; yeas, 90; nays, 7; absent, 0; excused, 1.
    Rules suspended. Read. Carried by Sample. Adopted.
FAILED
    FAILED
    Ought Not to Pass Pursuant To Joint Rule 310
    Subsequently, the Bill FAILED OF PASSAGE TO BE ENACTED.
    Died, not introduced
    Defeated By House. Votes: 20 YES 19 NO
    Defeated on final passage (99-103)
    Died in Rules, companion bill(s) passed, see CS/HB 12 (Ch. 2025-3)
    Indefinitely postponed and withdrawn from consideration
    Third reading: defeated; Roll Call 9: yeas 20, nays 29
    Read third time by title, roll called on final passage, yeas 40, nays 55. Failed to pass.
    Pursuant to Joint Rule 310.3 Placed in Legislative Files (DEAD)
    The Majority Ought Not to Pass Report was ACCEPTED. Sent for concurrence.
    Measure failed: Ayes: 20 Nays: 25
    Judiciary Deferred to the 41st legislative day, Passed, YEAS 5, NAYS 2.
    Senate Do Pass Amended, Failed, YEAS 15, NAYS 20.
    Senate Comm - Motion to Recommend Failed
WITHDRAWN
    Stricken in House
    Withdrawn prior to introduction
    Withdrawn from further consideration
    Read by title, withdrawn from the files of the House.
    Withdrawn at the Request of the Prime Sponsor H.J. 100
    Leave to Withdraw Pursuant to Joint Rule 310
SENT_TO_EXECUTIVE
    Transmit to Governor
    Signed by Officers and presented to Governor
    Sent to the Governor for executive approval.
    Delivered to the Governor on March 3, 2025 H.J. 400
    PRESENTED TO GOVERNOR 3/4/2025 1:12 PM
SIGNED
    Signed by the Governor. Becomes Act No. 12.
    House message: Governor approved bill on May 1, 2025
    APPROVED BY GOVERNOR 3/4/2025 2:00 PM
    Governor signed.
    Signed by Gov. Sample
VETOED
    Veto No. 1
    Veto de Bolsillo
    Governor vetoed.
    Vetoed 05/01/2025
    House message: Governor vetoed bill on May 20, 2025
VETO_OVERRIDDEN
    The VETO was NOT SUSTAINED.
    Veto overridden: Ayes: 80 Nays: 10
    Veto override, Passed, YEAS 50, NAYS 19.
ENACTED
    Allowed to go into effect without the signature of the Governor
    Enact w/o Sign by Governor
    Chapter No. 2025-12
    Public Law 12
    assigned PA 12'25 with immediate effect
    Allowed to become law without the signature of the Governor on June 3, 2025
    Became Law without Governor's Signature
    Act No. 12 of 2025
    Chapter 12, 2025 Laws.
OTHER
    Effective date 7/27/2025.
    Laid on Table, refer to CS/SB 12
    Added to Judiciary Committee agenda
    On Committee agenda-- Rules, 03/04/25, 9:00 am
    Amendment HA 1 to HB 12 - Introduced and Placed With Bill
    Amendment SA 2 to SB 3 - Defeated By Senate. Votes: 6 YES 15 NO
    Withdrawn from Rules
    Read by title, ordered engrossed, passed to 3rd reading.
    Referred for engrossment
    referred to second reading
    Title stricken
    Emergency passed: Ayes: 44 Nays: 1
    Public hearing in the House Committee on Finance at 8:00 AM.
    Executive session scheduled, but no action was taken in the House Committee on Finance at 8:00 AM.
    Governor partially vetoed.
    Judiciary Tabled, Passed, YEAS 7, NAYS 0.
    Effective date clause adopted
    Conference committee report filed in the House
    Returned to the House with amendments
    The VETO was SUSTAINED.
    Coauthored by Senator Sample (principal Senate author)
    Signed by Lieutenant Governor
    Awaiting Governor's approval
"""


def lines():
    """Each line, with its type."""
    for line in _LINES.strip().splitlines():
        if not line.startswith(" "):
            type_ = line
        else:
            yield line.strip(), type_
