"""People: who is who, when they sat, and whom a printed name means."""
