"""Scoring by a local model. Only a person starts it: nothing that ingests, promotes or polls may import it."""
