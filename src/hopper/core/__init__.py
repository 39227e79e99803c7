"""What every other package needs: settings, errors, the clock, outcomes, progress and redaction."""
