"""Watchlists: what a newsroom follows, and the news that it brings. Nothing here reaches a public page."""
