"""What a line means in any legislature, from its wording alone. A legislature's own wordings come first.

The rules read `plain_words`, and the first that matches decides. So an exception stands before the rule
that it limits ("failed to pass" before "pass"), and verbs that name no subject ("Adopted") come last.
"""

from functools import lru_cache

from hopper.records import ActionType
from hopper.records.timeline.acts import TYPE_OF, Act
from hopper.records.timeline.late_wording import late_match
from hopper.records.timeline.rules import CARRIED, CHAMBER, CHANGE, LOST, first_match, rule
from hopper.records.timeline.words import plain_words

_OFFICER = "(?:speaker|speakers|president|presiding officer)"
_EARLY_READING = "(?:first|second) (?:reading|consideration)"
_LAST_READING = (
    "(?:third (?:read|readings?|time|consideration)|read (?:(?:for )?(?:a|the) )?third|read in full"
    "|fourth reading|final (?:reading|passage|action|consideration))"
)
_NO_COMMITTEE = "print|(?:re ?)?engross|enroll|inactive|second|third|consent|lieutenant|attorney|secretary"
# The start of a line whose subject is the bill itself, so that "Smith MO12 withdrawn" is left out.
_THE_BILL = (
    f"^(?:(?:{CHAMBER}|bill|resolution|measure|joint|concurrent|#|the|was|and|read|considered|introduced"
    "|rules|suspended|finally|currently|first|second|time|reading|by|on|consent|calendar|vote|final"
    "|returned|by title|committee substitute|and emergency|of representatives) )*"
)

# Sponsors, papers, notices and motions that are only filed.
_NOT_THE_BILL = (
    rule(
        Act.OTHER,
        "(?:added|removed|withdrawn|withdrew|stricken) as",
        "(?:co)?(?:authors?|sponsors?|patrons?|names?) (?:added|removed|withdrawn|stricken|changed)",
        "^(?:added|removed?) ... (?:co)?(?:authors?|sponsors?)",
        r"^(?:fiscal|impact statement|bill text|draft (?!died)\w+|point of order)",
        "^(?:pending|awaiting|scheduled|to be|(?:hrs )?notice(?! calendar favorable))",
        "^on (?:first|second|third) reading",
        "(?:motion|postpone|that # becomes law|referred to) ... filed$",
        f"^{CHANGE} ... introduced|laid on (?:the )?table referred to",
        "assigned to staff|rescind action",
        "not (?:signed|approved|reported|amended|referred) (?:by|off|out|to)",
        "(?<!died )not (?:vetoed|introduced|referred|amended)$",
    ),
)

# What befalls a motion does not befall the bill.
_MOTIONS = (
    rule(
        Act.RECONSIDERED,
        f"^(?:{CHAMBER} )?(?:third reading )?reconsidered(?: in {CHAMBER}| no amendment| #|$)",
        "^(?:vote (?:on final passage )?|action (?:of passage )?)reconsidered|^vote reconsideration carried",
        f"^(?:{CHAMBER} )?motion (?:to )?reconsider (?:third reading (?:\\w+ ){{0,3}}|previous action )?{CARRIED}",
        "^action rescinded whereby ... (?:passed|adopted)|^reconsidered vote whereby (?:read third|adopted|passed)",
    ),
    rule(Act.FAILED, "^(?!.* (?:motion|amendment|failed) ).*committee ... postpone indefinitely$"),
    rule(Act.INTRODUCED, "^first read(?:ing)? ... referred ... waived"),
    rule(
        Act.OTHER,
        "passed (?:over|on file|temporarily|by (?:for|temporarily))|informally passed",
        f"(?:motion|moved?) (?:to|that)(?! pass| read| adopt| recommended| suspend ... pass) ... {LOST}",
        f"(?:table|reconsider|suspend rules|special order|referred|postpone|cloture) ... {LOST}",
        "(?:inexpedient to legislate|indefinitely postponed?) ... motion failed",
        f"postpone(?! ... {CARRIED})|suspend (?:the )?rules to|motion special order",
        "motion ... withdrawn|motion (?:to )?reconsider|reconsideration of|reconsidered vote",
        "referred ... waived|action rescinded|rules suspended to withdraw",
    ),
)

_IN_COMMITTEE = (
    rule(Act.FAILED, f"^{CHAMBER} (?:of representatives )?do pass (?:amended )?failed"),
    # In New Hampshire and Hawaii the floor passes a bill by adopting its committee's report.
    rule(
        Act.PASSED,
        "^ought to pass ... motion adopted|^(?:house of representatives|senate) do pass (?:amended )?passed",
        f"reported adopted ... passed {_LAST_READING}|reported and resolution adopted",
        "^passed final passage|read ... passed to be (?:engrossed|enacted)",
    ),
    rule(Act.REPORTED, "committee reported inexpedient to legislate"),
    rule(
        Act.FAILED,
        "^ought to pass ... motion failed|inexpedient to legislate",
        "accepted ... ought not to pass|ought not to pass (?:pursuant|(?:.* )?(?<!not )accepted)",
        # A day past the session's last.
        "deferred to the # legislative day",
        "died|dead|killed|held for consideration|missed deadline|did not consider|session sine die",
        "indefinitely postponed?|(?:postponed?|passed by) indefinitely",
        "(?:in committee|desk) upon adjournment|no further (?:action|consideration)|without further action",
        "failed (?:(?:of )?passage|of adoption|to pass|to reported|to recommended)",
        "failed (?:for ... )?in ... (?:sub)?committee|^left in",
        "(?:do pass(?: amended| motion)?|committee of the whole) failed|passage refused",
        "motion (?:for (?:final )?passage|to recommended) failed",
    ),
    rule(
        Act.REFERRED,
        f"passed (?:on )?{_EARLY_READING} ... referred",
        "^reported (?:and |printed and )?referred|^reported adopted ... referred",
    ),
    rule(
        Act.ENROLLED,
        f"^(?:{CHAMBER} |bill |reported |ordered |correctly |duly |properly |to be )*(?:re ?)?enrolled(?! ... signed)",
        f"^(?:in {CHAMBER} )?(?:ordered |sent |referred |ready )?(?:to|for) (?:engrossing and )?enroll(?:ment|ing)?$",
    ),
    rule(
        Act.OTHER,
        "reported (?:correctly |duly |properly )?(?:engrossed|printed)(?! signed| referred)",
        "recommended (?:that the )?measure be (?:deferred|held)|reported (?:filed|printed|sent|distributed)",
        "^no reported|reported by the clerk|reported out of lco",
    ),
    rule(Act.AMENDED, "^(?:recommended of amendment|reported of committee on) ... agreed to"),
    rule(
        Act.REPORTED,
        "(?<!if )favorable|unfavorable|(?:do|ought to|ought not to|do not) (?:pass|adopt)",
        "recommended ... (?:pass|passage|passed|adopted|adoption|concurrence|amendment|reporting)",
        "(?:passage|adoption|concurrence) ... recommended|without recommended",
        "(?<!conference )committee (?:reported|executive action)(?! (?:was |be )?adopted)",
        "(?<!conference committee )reported (?:out|back|from|by|with|as|without|to|in|be|for|on)",
        "^(?:re )?reported(?: #| amended| substituted?|$)|ordered (?:to be )?reported",
        "^from committee(?! chair| with)",
        "returned by (?:the )?committee|placed on general file|^approved for consideration|^be adopted",
        "passed by (?:the )?committee|^(?:committee substitute )+(?:by|reported)|^first reported cal",
        f"^(?!{CHAMBER} (?:of representatives )?adopt).* adopt resolution passed",
        "^passed to ... committee|executive action taken (?:by|in) ... committee",
        "committee ... (?:discharged|relieved)(?! ... (?:to|referred))",
        "committee of the whole ... passed|committee ... referred (?:un)?amended",
        "informe ... rendido|comision (?:no )?recomienda",
    ),
)

_ON_THE_FLOOR = (
    rule(Act.ATTESTED, "^(?:passed|adopted) (?:by |in )?both (?:houses|chambers)"),
    rule(Act.FAILED, rf"{_LAST_READING} (?:(?!{CHANGE})\S+ ){{0,3}}{LOST}(?! (?:to adopt )?{CHANGE})"),
    rule(Act.FAILED, f"(?:{_LAST_READING}|^read) (?:.* )?carried by ... failed"),
    rule(
        Act.AMENDED,
        "(?:amended|amendment read and adopted) (?:and )?ordered engrossed(?! ... referred)",
        "^second consideration with amendment|second reading (?:special order )?passed with amendment",
    ),
    rule(Act.REFERRED, "(?:ordered engrossed|read and adopted) (?:and )?referred|^adopted in lieu ... assigned to"),
    rule(Act.INTRODUCED, "introduced and adopted in lieu"),
    rule(
        Act.OTHER,
        "passed to (?:engrossment|third)",
        "passed (?:on )?second (?:reading|consideration)",
        # Where the second reading is the last, its vote is given.
        "second (?:reading|consideration) (?:passed|concurred)(?! ... yeas)",
    ),
    rule(
        Act.PASSED,
        rf"{_LAST_READING} (?:(?!amendment|not)\S+ ){{0,6}}(?:passed|adopted|concurred|final passage(?: #)?$)",
        "^final passage(?: #)?$|passed to be (?:engrossed|enacted)|passed by a vote of",
        "(?:adopt|concurred in) resolution passed",
        f"(?:bill|resolution|measure) was (?:passed|adopted)|measure passed|and passed by {CHAMBER}",
        "third consideration ... and final passage(?: #)?$|concurred in by a vote of",
        "read ... by title (?:and )?(?:concurred in|adopted)|carried by ... (?:passed|adopted)$",
        f"passed (?:on )?{_LAST_READING}|read third time and (?:sent|returned|enrolled|ordered sent)",
        f"{_THE_BILL}(?:passed|repassed)(?! (?:on )?first| amendment)",
        "(?<!not )passed bill|finally passed|^committee substitute passed",
    ),
)

# An amendment that is lost or withdrawn changes nothing.
_AMENDMENTS = (
    rule(
        Act.OTHER,
        f"{CHANGE} ... (?:{LOST}|withdrawn|tabled|out of order)",
        f"(?:{LOST}|disagrees?|table) ... {CHANGE}",
    ),
    rule(
        Act.AMENDED,
        f"{CHANGE} ... (?:{CARRIED}|concurred)|(?:{CARRIED}|concurred|concurs) ... {CHANGE}",
        "^(?:amended|print number)|^amendment (?:t )?and referred|authors amendment|time and amended",
        "amendment voice|substitute bill substituted|aprobad[oa] con enmiendas|(?<!no )concurre con enmiendas",
    ),
)

_BARE_VERBS = (
    rule(Act.PASSED, f"{_THE_BILL}(?:adopted|agreed to)", "^on motion ... read and (?:adopted|passed)"),
    rule(Act.INTRODUCED, f"^(?:{CHAMBER} |bill )?introduced"),
    rule(Act.WITHDRAWN, "enacting clause stricken"),
    rule(
        Act.OTHER,
        rf"^(?:\w+ ){{0,3}}{CHANGE} (?:no )?# ... (?:referred|assigned|filed)",
        "(?:referred|received) ... enrolling|serial referred",
        "referred (?:for (?:engrossment|enrollment)|to (?:second|third) reading)",
    ),
    rule(
        Act.REFERRED,
        "referred|committed to|(?:re)?assigned to|discharged to|reference changed|^now in",
        "referid[oa] a|remitid[oa] a comision",
        f"to (?:the )?(?:standing |{CHAMBER} )?(?:sub)?committee(?! of the whole)",
        # Some legislatures give the committee's name alone: "To Finance", "First Reading Judiciary".
        rf"^to (?!(?:the )?{CHAMBER}$|{_NO_COMMITTEE})\w+",
        rf"^first reading (?!and|passed|by|introduced|{CHAMBER}$)\w+",
    ),
    rule(
        Act.WITHDRAWN,
        f"{_THE_BILL}(?:withdrawn|stricken)(?! from (?!(?:further )?consideration|the files))",
        "withdrawn (?:by|at) (?:the )?(?:sponsors?|author)|leave to withdraw|retirad[oa] por",
    ),
    rule(Act.FAILED, f"{_THE_BILL}{LOST}", f"motion to (?:pass|read|adopt) ... {LOST}|derrotad[oa]"),
    rule(
        Act.INTRODUCED,
        "first (?:read|reading|consideration)|read (?:for )?(?:the |a )?first time|introduced|hopper|^authored by",
        "^read by title lies over|primera lectura",
        "^(?:bill |resolution )?(?:filed|offered|presented|radicado)(?: #| by| and| laid|$)|pre ?filed?",
        "^filed with (?:the )?(?:clerk|secretary by)",
        f"(?:received|arrived?) (?:from|in|by) (?:the )?(?:secretary of the )?{CHAMBER}(?! ... signed)",
    ),
    rule(
        Act.PASSED,
        "motion to (?:pass|adopt) ... (?:adopted|agreed to)",
        f"^concurred|{CHAMBER} passed|aprobad[oa] por (?:el senado|(?:la )?camara)|^approved with resolution",
    ),
    rule(Act.SENT_ON, f"^engrossed (?:and )?(?:signed |sent |transmitted )*to (?:the )?{CHAMBER}"),
    rule(
        Act.ATTESTED,
        f"signed (?:by|in) ... (?:{_OFFICER}|{CHAMBER})|{_OFFICER} signed",
        "firmad[oa] por (?:el presidente|la presidenta)",
    ),
    rule(Act.AMENDED, f"{_THE_BILL}(?:as |general order )?amended"),
)

_ALL_ELSE = (*_MOTIONS, *_IN_COMMITTEE, *_ON_THE_FLOOR, *_AMENDMENTS, *_BARE_VERBS)


@lru_cache(maxsize=32_768)
def act_of(words: str) -> Act | None:
    """OTHER means that the line is known to be no milestone; None, that no rule knows the line."""
    found = first_match(_NOT_THE_BILL, words) or late_match(words) or first_match(_ALL_ELSE, words)
    return found.act if found else None


@lru_cache(maxsize=32_768)
def type_from_wording(description: str) -> ActionType | None:
    act = act_of(plain_words(description))
    return TYPE_OF[act] if act else None
