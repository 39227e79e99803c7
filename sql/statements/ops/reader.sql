-- name: keep_password
INSERT INTO reader_login SELECT %s WHERE NOT EXISTS (SELECT FROM reader_login)

-- name: role
SELECT name::text, EXISTS (SELECT FROM pg_roles WHERE rolname = name)
FROM CAST('hopper_reader_' || current_database() AS name) name

-- name: set_up
-- A notebook that is left inside a transaction would hold up the next migration, and every reader behind it.
ALTER ROLE {role} LOGIN NOINHERIT CONNECTION LIMIT 20 PASSWORD {password};
ALTER ROLE {role} SET default_transaction_read_only = on;
ALTER ROLE {role} SET idle_in_transaction_session_timeout = '10min';
ALTER ROLE {role} SET search_path = {schema};
GRANT CONNECT ON DATABASE {database} TO {role};
GRANT USAGE ON SCHEMA {schema} TO {role}

-- name: has_other_users
SELECT EXISTS (
    SELECT FROM pg_roles
    WHERE rolcanlogin AND NOT rolsuper AND rolname NOT IN (current_user, %s) AND NOT starts_with(rolname, 'hopper_reader_')
      AND has_database_privilege(oid, current_database(), 'CONNECT'))

-- name: close_scratch_space
-- A role that owns neither is only warned, and changes nothing.
GRANT TEMPORARY ON DATABASE {database} TO CURRENT_USER;
REVOKE TEMPORARY ON DATABASE {database} FROM PUBLIC;
REVOKE EXECUTE ON FUNCTION lo_create, lo_creat, lo_from_bytea FROM PUBLIC

-- name: beyond
-- What the role can do in Hopper's schema, besides reading these tables. An extension's views are its own affair.
SELECT CASE WHEN can_write THEN 'change ' ELSE 'read ' END || relname
FROM pg_class c, LATERAL (
    SELECT has_table_privilege(%(role)s, c.oid, 'DELETE, TRUNCATE, TRIGGER')
           OR has_any_column_privilege(%(role)s, c.oid, 'INSERT, UPDATE') AS can_write) rights
WHERE relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
  AND relkind IN ('r', 'p', 'v', 'm', 'f')
  AND NOT EXISTS (SELECT FROM pg_depend WHERE (classid, objid, deptype) = ('pg_class'::regclass, c.oid, 'e'))
  AND (can_write OR relname <> ALL(%(tables)s) AND has_any_column_privilege(%(role)s, c.oid, 'SELECT'))
UNION ALL
SELECT 'create tables' WHERE has_schema_privilege(%(role)s, current_schema(), 'CREATE')
ORDER BY 1
