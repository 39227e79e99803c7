"""Where USAspending's districts are known to be those of the sitting members.

It cuts every year along one map, and does not say which. Its rows show a map no older than the 118th Congress's.
"""

from hopper.core.jurisdictions import STATES, first_year_of

#: Every state with several seats was redrawn for this Congress, after the 2020 census.
_OLDEST_MAP = 118
#: The states whose districts differ from those of the Congress before. Add each Congress once it is elected.
REDRAWN = {
    119: ("AL", "GA", "LA", "NC", "NY"),
    # Missouri's new map was stayed before the election, but the Census Bureau had published it as this Congress's.
    120: ("AL", "CA", "FL", "LA", "MO", "NC", "OH", "TN", "TX", "UT"),
}
_UNSAID = "and USAspending does not say which map it used."


def _election(congress: int) -> str:
    return f"the {first_year_of(congress) - 1} election"


def doubts(congress: int) -> dict[str, str]:
    """By state, why a numbered district may not be that of its member in this Congress."""
    if not _OLDEST_MAP <= congress <= max(REDRAWN):
        unknown = f"Hopper does not know which states were redrawn for {_election(congress)}, {_UNSAID}"
        return dict.fromkeys(map(str.upper, STATES), unknown)
    return {
        state: f"The state's districts were redrawn for {_election(redrawn_for)}, {_UNSAID}"
        for redrawn_for, states in REDRAWN.items()
        if redrawn_for <= congress
        for state in states
    }
