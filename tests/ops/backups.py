"""What the tests of backups share."""


def everything(hopper):
    """Every row of every table, partition and view, every constraint, and the kept files."""
    names = hopper.column(
        "SELECT relname::text FROM pg_class WHERE relkind IN ('r', 'm') AND relnamespace = 'public'::regnamespace "
        "AND relname NOT IN ('schema_migrations', 'promote_state')"
    )
    return {
        **{name: sorted(hopper.column(f"SELECT t::text FROM {name} t")) for name in names},
        "constraints": hopper.column(
            "SELECT pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'public'::regnamespace ORDER BY 1"
        ),
        "files": {path.name: path.read_bytes() for path in hopper.home.glob("files/*")},
    }
