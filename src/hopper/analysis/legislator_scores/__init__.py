"""Scores of legislators, from their sponsorships and their PAC money. They are worked out only when someone asks."""
