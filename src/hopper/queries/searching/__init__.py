"""The one search box: what it understands, how it ranks, and what it shows."""
