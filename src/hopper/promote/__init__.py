"""The engines that move staged records into the canonical tables, with their gates and holds."""
