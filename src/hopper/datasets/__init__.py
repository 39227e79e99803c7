"""Sets of rows that are replaced whole for a period: one declaration each."""
