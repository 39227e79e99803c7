"""Running Hopper: the local stack, backups, pruning and the sample."""
