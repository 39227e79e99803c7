"""Roll calls, and who cast each vote."""
