"""When to ask each source for news: the session calendar, the scheduler and the feeds."""
