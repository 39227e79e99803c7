"""The one orchestration, which commands and flows both call, and polling."""
