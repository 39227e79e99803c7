"""Each kind of record: its declaration, how its copies merge, and the rows that it becomes."""
