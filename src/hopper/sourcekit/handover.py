"""The turn of the year, when the old session still changes and the new one may not be published yet."""

from datetime import timedelta

from hopper.sourcekit.steps import Context

#: Laws are signed, numbered and summarised for months after their session has ended.
HANDOVER = timedelta(days=180)


def first_year(context: Context) -> int:
    """With no year asked for, a run reads the sessions that touch this year or a later one."""
    year = (context.now - HANDOVER).year
    return min(year, context.settings.hopper_since_year or year)
