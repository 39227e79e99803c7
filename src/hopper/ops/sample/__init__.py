"""A seeded, fictional sample in the vendors' bulk formats."""
