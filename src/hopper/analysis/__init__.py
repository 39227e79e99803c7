"""What runs only on demand: scores, shared text and action wordings."""
