CREATE FUNCTION staged_kinds() RETURNS TABLE (kind text, columns name[]) LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT left(relname, -8), ARRAY(SELECT attname FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0)
    FROM pg_class c
    WHERE relkind = 'p' AND relname LIKE '%\_staging' AND relnamespace = current_schema()::regnamespace ORDER BY c.oid;
END;

CREATE OR REPLACE PROCEDURE create_staging(source text) LANGUAGE plpgsql AS $$
DECLARE kind text;
BEGIN
    FOR kind IN SELECT k.kind FROM staged_kinds() k LOOP
        EXECUTE format('CREATE TABLE IF NOT EXISTS %I PARTITION OF %I FOR VALUES IN (%L)',
                       source || '_' || kind || '_staging', kind || '_staging', source);
    END LOOP;
END $$;

CREATE PROCEDURE list_staging() LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE 'CREATE OR REPLACE VIEW staged_records AS ' || (
        SELECT string_agg(format(
            'SELECT %L::text AS kind, id, source, format, jurisdiction, %s, %s AS session_year, size, merged_at FROM %I',
            kind,
            CASE WHEN 'session' = ANY(columns) THEN 'session, identifier'
                 ELSE 'NULL::text AS session, NULL::text AS identifier' END,
            CASE WHEN 'session_year' = ANY(columns) THEN 'session_year' ELSE 'NULL::integer' END,
            kind || '_staging'), ' UNION ALL ')
        FROM staged_kinds());
END $$;
CALL list_staging();
COMMENT ON VIEW staged_records IS 'Every staged record of every kind, without its payload.';

-- All that the migration of a new kind needs for its staging. `owner` is bill, session or jurisdiction.
CREATE PROCEDURE create_kind(kind text, owner text) LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('CREATE TABLE %I (LIKE %s INCLUDING DEFAULTS INCLUDING INDEXES) PARTITION BY LIST (source)',
                   kind || '_staging', CASE owner WHEN 'jurisdiction' THEN 'committee_staging' ELSE 'text_staging' END);
    EXECUTE format('COMMENT ON TABLE %I IS %L', kind || '_staging', 'Each ' || replace(kind, '_', ' ') || ' as published.');
    CALL list_staging();
END $$;
