-- name: portable_text
-- COPY's text then reads the same on any server, whatever its settings.
SET datestyle = 'ISO, YMD'; SET intervalstyle = 'postgres'; SET extra_float_digits = 3; SET bytea_output = 'hex';
SET statement_timeout = 0; SET idle_in_transaction_session_timeout = 0

-- name: tables
-- A partitioned table is copied whole, through its parent. Generated columns are worked out again. Secrets stay behind.
SELECT c.relname::text, ARRAY(
    SELECT attname::text FROM pg_attribute
    WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum)
FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE n.nspname = current_schema() AND c.relkind IN ('r', 'p') AND NOT c.relispartition
  AND c.relname NOT IN ('schema_migrations', 'reader_login', 'watchlist_secrets') AND has_table_privilege(c.oid, 'SELECT')
  AND NOT EXISTS (SELECT FROM pg_depend WHERE (classid, objid, deptype) = ('pg_class'::regclass, c.oid, 'e'))
ORDER BY 1

-- name: partitions
SELECT c.relname::text, parent.relname::text, pg_get_expr(c.relpartbound, c.oid)
FROM pg_class c
JOIN pg_namespace n ON n.oid = c.relnamespace
JOIN pg_inherits i ON i.inhrelid = c.oid
JOIN pg_class parent ON parent.oid = i.inhparent
WHERE n.nspname = current_schema() AND c.relkind = 'r' AND c.relispartition
ORDER BY 1

-- name: sequences
SELECT sequencename::text, last_value FROM pg_sequences WHERE schemaname = current_schema()

-- name: objects
-- What stands on its own in the schema, as DROP names it. Partitions and a column's sequence go with their table.
SELECT o.type, o.identity
FROM pg_depend d
JOIN pg_namespace n ON (d.refclassid, d.refobjid) = ('pg_namespace'::regclass, n.oid)
CROSS JOIN pg_identify_object(d.classid, d.objid, 0) o
WHERE n.nspname = current_schema()
  AND o.type IN ('table', 'view', 'materialized view', 'sequence', 'function', 'procedure', 'type')
  AND NOT EXISTS (
      SELECT FROM pg_depend owner
      WHERE (owner.classid, owner.objid, owner.objsubid) = (d.classid, d.objid, 0) AND owner.deptype IN ('a', 'e', 'i'))

-- name: built_on_tables
-- Whatever can go with a dropped table, in any schema: its name, and the statement that makes it. Hopper's own are
-- among them, and come back by migration.
WITH relations AS (
    SELECT c.*, format('%I.%I', nspname, relname) AS name,
           CASE relkind WHEN 'v' THEN 'VIEW' WHEN 'm' THEN 'MATERIALIZED VIEW' END AS view_kind
    FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
    WHERE nspname !~ '^pg_' AND nspname <> 'information_schema' AND NOT relispartition
), grants AS (
    SELECT name, '' AS columns, relowner, (aclexplode(relacl)).* FROM relations
    UNION ALL
    SELECT name, format(' (%I)', attname), relowner, (aclexplode(attacl)).*
    FROM relations r JOIN pg_attribute ON attrelid = r.oid AND NOT attisdropped
)
SELECT 'view ' || name,
       format('CREATE %s %s %s AS %s', view_kind, name, 'WITH (' || array_to_string(reloptions, ', ') || ')',
              pg_get_viewdef(oid))
       || format('ALTER %s %s OWNER TO %s', view_kind, name, relowner::regrole)
FROM relations WHERE view_kind NOTNULL
UNION ALL
SELECT format('index %s on %s', indexrelid::regclass, name), replace(pg_get_indexdef(indexrelid), ' ON ONLY ', ' ON ')
FROM relations r JOIN pg_index ON indrelid = r.oid
WHERE NOT EXISTS (SELECT FROM pg_constraint WHERE conindid = indexrelid AND conrelid = indrelid AND contype <> 'f')
UNION ALL
SELECT format('constraint %I on %s', conname, name),
       format('ALTER TABLE %s ADD CONSTRAINT %I %s', name, conname, pg_get_constraintdef(k.oid))
FROM relations r JOIN pg_constraint k ON conrelid = r.oid AND conparentid = 0 AND contype IN ('c', 'f', 'u', 'x')
UNION ALL
SELECT format('trigger %I on %s', tgname, name), pg_get_triggerdef(t.oid)
FROM relations r JOIN pg_trigger t ON tgrelid = r.oid AND NOT tgisinternal
UNION ALL
SELECT format('grant of %s%s on %s to %s', privilege_type, columns, name, role),
       format('GRANT %s%s ON %s TO %s%s', privilege_type, columns, name, role,
              CASE WHEN is_grantable THEN ' WITH GRANT OPTION' END)
FROM grants, LATERAL (SELECT CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END AS role) named
WHERE grantee <> relowner

-- name: foreign_keys
SELECT c.relname::text, k.conname::text, pg_get_constraintdef(k.oid)
FROM pg_constraint k JOIN pg_class c ON c.oid = k.conrelid JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE k.contype = 'f' AND k.conparentid = 0 AND n.nspname = current_schema() AND c.relname = ANY(%s)

-- name: holds_data
-- Whatever was loaded has left a row in `raw_ingest`, and a watchlist can be made before any load. The ledger and the
-- like fill with no data at all.
SELECT EXISTS (SELECT FROM raw_ingest) OR EXISTS (SELECT FROM people) OR EXISTS (SELECT FROM entities_bills)
       OR EXISTS (SELECT FROM watchlists)

-- name: others_at_work
-- Every run holds an advisory lock for as long as it lives.
SELECT EXISTS (
    SELECT FROM pg_locks
    WHERE locktype = 'advisory' AND pid <> pg_backend_pid()
      AND database = (SELECT oid FROM pg_database WHERE datname = current_database()))

-- name: forget_prefect
-- The next Prefect server has seen none of this, so the flows write their blocks and variables anew.
UPDATE exclusion_lists SET seen_in_variable = NULL;
UPDATE poller_watermarks SET block_cursor = NULL
