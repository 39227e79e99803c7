"""What tells whether the data is right: checks, comparisons, traces and the watchdog."""
