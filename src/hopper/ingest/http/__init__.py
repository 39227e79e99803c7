"""The one HTTP layer: keys, limits, time-outs, retries, streamed downloads and redaction."""
