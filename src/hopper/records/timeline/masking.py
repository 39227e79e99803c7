"""An action's wording: its line in plain words, with names and numbers masked.

No roster is read, so a line has the same wording whenever it is loaded. A name is a capitalised word that is no
word of procedure. In doubt a word is kept: that splits one wording in two, where masking it would join two meanings.
"""

import re
import unicodedata
from functools import lru_cache

from hopper.records.timeline.words import LONGEST_READ, plain_words

NAME = "name"
_MOST_WORDS = 24
# Upper-case words this short are usually a clerk's abbreviations.
_LONGEST_ABBREVIATION = 4

_PROCEDURE = frozenset(
    """
    a absent accede accept act add adjourn adopt adverse after again against agenda agree all allow and any appoint
    approval approve as assembly assign at author aye back be became become before bill both branch budget but by cal
    calendar call carry carryover caucus chair chamber change chapter clause clerk cloture coauthor committee concur
    concurrent conferee consent consider continue copatron cosponsor council date day dead debate defeat defer delegate
    deliver desk did die disagree discharge do done draft due effect emergency enact end engross enroll error executive
    fail favorable file final first fiscal floor for fourth from full further general germane governor h had has have
    hear heard held hold house if immediate impact in indefinite inexpedient insist interim into is it item its joint
    journal kill laid law lay leave left legislate lie lieutenant line lost made majority markup may mayor measure
    member message minority move nay neither never new next no noe non none nor not note notice now number of off offer
    on once only oppose or order origin other ought out over overridden override overrode own paper part pass passage
    patron pend per petition place point postpone prefile president prevail previous prime print prior proof proper
    public pursuant put quorum read ready recall recede receipt receive recess reconsider record refuse regular reject
    release remove rep representative request rescind resolve restore retain return review revise roll room rule s same
    schedule second secretary select senate senator send sent set shall sign signature sine speaker special sponsor
    state stricken strike struck study subcommittee subject substitute suspend suspense sustain table take taken text
    that the third this time title to transfer transmit transmittal twice unanimous under unfavorable until up upon veto
    voice void vote waive was were which whole will with withdraw withdrawn withdrew without work yea yes
    aprobado camara comision con de del derrotado el en gobernador gobernadora informe la lectura ley por senado sin
    """.split()  # noqa: SIM905
)
_FORM_OF_A_VERB = re.compile(r"\w{3}(?:ed|ing|ion|ment|ence|ance|ive|able|[^l]ly|ally|ad[oa]|id[oa])s?$")
_CAPITALISED = re.compile(r"\b[A-Z][A-Za-z]*")
_DATE_WORDS = re.compile(
    r"\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:jan|febr)uary|march|april|may(?= #)|june|july|august"
    r"|(?:septem|octo|novem|decem)ber|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b"
)
_NAMES = re.compile(rf"\b{NAME}(?: (?:and )?{NAME}\b)+")
_NUMBERS = re.compile(r"#(?: #)+")


@lru_cache(maxsize=32_768)
def wording_of(description: str) -> str:
    """Empty for a line that says nothing of its own bill."""
    plain = _DATE_WORDS.sub("#", plain_words(description))
    unaccented = re.sub(r"[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", description[:LONGEST_READ]))
    names = {word.lower() for word in _CAPITALISED.findall(unaccented) if _is_name(word)}
    masked = [NAME if word in names else word for word in plain.split()]
    # A line that seems to be all names is more likely in words that this module does not know.
    words = plain if {NAME, "#"}.issuperset(masked) else _NAMES.sub(NAME, " ".join(masked))
    return " ".join(_NUMBERS.sub("#", words).split()[:_MOST_WORDS])


def _is_name(word: str) -> bool:
    if word.isupper() and 1 < len(word) <= _LONGEST_ABBREVIATION:
        return False
    word = word.lower()
    stems = (word, word.removesuffix("s"), word.removeprefix("re"), word.removeprefix("un"))
    return _PROCEDURE.isdisjoint(stems) and not _FORM_OF_A_VERB.search(word)
