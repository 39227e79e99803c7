"""From the network or a file into staging."""
