"""Profile photos, kept in `HOPPER_HOME/images/profiles`."""
