"""PostgreSQL: connections, the private cluster, migrations, writers and bookkeeping."""
