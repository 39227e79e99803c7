"""The general rules for what follows passage: the chambers' agreement on one text, and the executive's acts."""

import re

from hopper.records.timeline.acts import Act
from hopper.records.timeline.rules import CARRIED, CHAMBER, CHANGE, LOST, Rule, first_match, rule

_EXECUTIVE = "(?:the )?(?:acting )?(?<!lieutenant )(?:governor|mayor)"
ITEM_VETO = (
    "(?:items?|line|partial|partially) veto(?:ed)?|veto(?:ed)? (?:in part|(?:specific |certain )?(?:line )?items?)"
    "|signed in part|veto (?:parcial|de partidas?)"
)
_ITEM = "(?:items?|line|partial|partially)"
_WITH_THE_EXECUTIVE = (
    rule(
        Act.OTHER,
        r"overr\w+ ... (?:chair|ruling)|(?:chair|ruling) ... overr\w+",
        "intent to veto|veto ... poll (?:in progress|letter)|action deadline",
        "^(?:placed|posted) ... (?:veto|override)",
        "(?:motion ... veto|override) ... (?:filed|offered|entered)(?: .*)?(?<!state)$",
    ),
    rule(Act.RECALLED, f"(?:recalled|withdrawn) from {_EXECUTIVE}|returned ... {_EXECUTIVE} ... further action"),
    rule(
        Act.OTHER,
        f"{_ITEM} ... (?:(?<!not )sustained|{LOST})|(?:sustained|sustains|{LOST}) ... {_ITEM} ... veto",
    ),
    rule(
        Act.VETO_SUSTAINED,
        "veto ... (?<!not )(?:sustained|stands)|(?:sustained|sustains) ... veto|not overridden",
        f"(?:override|veto) ... {LOST}|{LOST} ... (?:override|veto)",
        f"{LOST} ... notwithstanding|notwithstanding ... {LOST}",
    ),
    rule(
        Act.ITEM_OVERRIDDEN,
        f"{_ITEM} ... (?:overridden|over veto)|{_ITEM} ... passed notwithstanding|override ... {_ITEM} ... {CARRIED}",
    ),
    rule(
        Act.VETO_OVERRIDDEN,
        f"overridden|overrode|overrides|veto (?:was )?not sustained|^veto override$|override ... {CARRIED}",
        "(?:passed|repassed) ... (?:over|notwithstanding) ... (?:veto|objections?)",
        "(?:veto|objections?) ... notwithstanding (?:.* )?passed|passed veto override",
    ),
    rule(
        Act.ENACTED,
        "(?:law|effect|effective|enact|enacted|filed|act (?:no )?#) without ... (?:signature|sign|approved)",
        "(?<!that # )(?:became|becomes) (?:a |public |private )?law|pocket approved",
    ),
    rule(
        Act.SIGNED,
        f"(?:signed|approved) (?:in part )?by {_EXECUTIVE}|{_EXECUTIVE} (?:action )?(?:signed|approved)",
        "signed (?:into law|chapter)|^signed$|^approved (?:public law|with line)",
        "firmad[oa] por (?:el|la) gobernadora?",
    ),
    rule(Act.ITEM_VETOED, ITEM_VETO),
    rule(Act.POCKET_VETOED, "pocket veto(?:ed)?|veto de bolsillo"),
    rule(Act.CONDITIONALLY_VETOED, "^(?:governor )?(?:conditional|amendatory) veto(?! motion)"),
    rule(Act.VETOED, f"vetoed by {_EXECUTIVE}"),
    rule(Act.OTHER, "override|consideration of ... veto|veto (?:message|consideration)|reconsider vetoed"),
    rule(
        Act.VETOED,
        "vetoed|vetad[oa]|veto expreso|returned ... without approved",
        r"^veto(?: receipt| by|(?: no)? #|$)|(?:governor|absolute) (?:\w+ )?veto",
    ),
    rule(
        Act.CHAPTERED,
        "^(?:assigned |public |private |session law |secretary of state |acts )?chapter",
        "^(?:public |private )?(?:act|law|ley) (?:no |num |number )?#",
        "(?:is now|becomes|became) act|(?:acts|assigned) (?:chapter|pa)",
        "^enacted(?: under| with| into| chapter|$)",
    ),
    rule(Act.EFFECTIVE, "^effective(?! date clause)|effective date of law"),
    rule(
        Act.SENT_TO_EXECUTIVE,
        f"(?:(?<!returned )to|before|received by|presented) {_EXECUTIVE}(?! next)|governor desk|^presentment",
        "enviado a(?:l| la) gobernadora?",
    ),
    rule(Act.FILED, "(?:filed|delivered|sent|transmitted|deposited|presented|taken) ... secretary of (?:the )?state"),
)

_CONFERENCE_REPORT = "(?:(?:conference|conf)(?: committee)? reported|committee of conference reported|cc reported|ccr)"
# After each has passed it, the chambers must still agree on one text.
_BETWEEN_THE_CHAMBERS = (
    rule(Act.FAILED, "(?:bill|resolution) is killed|died in conference"),
    rule(
        Act.OTHER,
        f"^(?:{CHAMBER} )?motion to (?:(?:non ?|not )?concur|recede|insist)(?! ... {CARRIED})",
    ),
    rule(
        Act.DISAGREED,
        "not concur(?:red)?|non ?concur(?:s|red|rence)?|disagree[sd]?|insist(?:s|ed)?|adhere[sd]?",
        f"(?:{LOST}|declined?|declines) (?:to )?(?:concur|recede|accede)|^concur failed",
        f"{_CONFERENCE_REPORT} (?:# |was )?{LOST}|{LOST} (?:to adopt )?{_CONFERENCE_REPORT}",
        "(?:conference|conf) committee (?:appointed|requested)|conferees (?:appointed|named)|appoints conferees",
    ),
    rule(
        Act.CONFERENCE_ADOPTED,
        f"{_CONFERENCE_REPORT} (?:(?!{LOST}|not|amendment)\\S+ ){{0,4}}(?:adopted|agreed to)",
        f"(?<!not )(?:adopted|adopts) (?:the )?{_CONFERENCE_REPORT}",
    ),
    rule(Act.REPORTED, "recommended ... do pass ... concur in"),
    rule(Act.PASSED, "concurred ... and (?:re)?passed bill"),
    rule(
        Act.RETURNED_AMENDED,
        f"^(?:returned|received|message) (?:from|to) (?:the )?{CHAMBER} (?:as passed )?(?:with|as|in)"
        " (?:amendment|amended|substitute)",
        f"^returned for concurrence|(?:received for concurrence|concurrence) in {CHAMBER} (?:committee )?{CHANGE}",
    ),
    rule(
        Act.CONCURRED,
        f"concur(?:s|red)? (?:in |with |to )?(?:the )?(?:{CHAMBER} )?(?:proposal of |committee |floor |# )?{CHANGE}"
        f"(?! ... (?:{LOST}|with (?:further )?amendment|as amended))",
        f"{CHAMBER} (?:proposal of )?{CHANGE} ... (?<!not )concurred in(?! ... (?:amendment|amended|substituted))",
        f"^(?:{CHAMBER} )?recede[sd]?(?! from nonconcurrence)",
    ),
)

#: Each group, after the stems of which a line holds one if any of its rules matches. Most lines hold none.
_GROUPS = (
    (
        re.compile("vet|overr|obje|notw|go[bv]ern|mayor|law|ley|act|chapter|effect|sign|approved|state|d pa|presentm"),
        _WITH_THE_EXECUTIVE,
    ),
    (re.compile("concur|conf|cc|disagree|insist|adhere|cede|killed|^re[tc]|^message"), _BETWEEN_THE_CHAMBERS),
)


def late_match(words: str) -> Rule | None:
    for stems, rules in _GROUPS:
        if stems.search(words) and (found := first_match(rules, words)):
            return found
    return None
