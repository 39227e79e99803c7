-- name: retire_old_names
-- One vendor's id under two names: a draft that got its number, or a thinner format that told less of its kind.
-- The name in the source's first format stands, and of those the newest. A session named by its year alone gives way to
-- a special one; that key may be another bill's, whose record must then replace this one however old it is.
WITH named AS (
    SELECT s.id, s.jurisdiction, s.session, s.identifier, s.detail_json ->> '{field}' AS vendor_id,
           first_value(s.identifier) OVER (
               PARTITION BY s.detail_json ->> '{field}', s.jurisdiction, s.session
               ORDER BY array_position(%(formats)s, s.format), coalesce(c.as_of, s.as_of) DESC,
                        coalesce(c.copied_at, s.copied_at) DESC, s.record_key) AS standing,
           s.session ~ '^\d+$'
               AND bool_or(s.session !~ '^\d+$') OVER (PARTITION BY s.detail_json ->> '{field}') AS is_misfiled
    FROM (SELECT DISTINCT detail_json ->> '{field}' FROM {source}_bill_staging WHERE merged_at IS NULL) arrived (id)
    CROSS JOIN LATERAL (
        SELECT * FROM {source}_bill_staging WHERE detail_json ->> '{field}' = arrived.id AND retired_at IS NULL OFFSET 0) s
    LEFT JOIN staging_confirmations c ON c.staging_id = s.id
), unconfirmed AS (
    DELETE FROM staging_confirmations c USING named WHERE c.staging_id = named.id AND is_misfiled
)
UPDATE {source}_bill_staging s
SET retired_at = %(now)s, merged_at = NULL, as_of = CASE WHEN is_misfiled THEN 'epoch' ELSE s.as_of END
FROM named WHERE s.id = named.id AND (is_misfiled OR named.identifier <> named.standing)
RETURNING named.jurisdiction, named.session, named.identifier, named.vendor_id

-- name: unplace
UPDATE {source}_{kind}_staging SET jurisdiction = '', session = '', identifier = %(vendor_id)s, merged_at = NULL
WHERE (jurisdiction, session, identifier) = (%(jurisdiction)s, %(session)s, %(identifier)s)
  AND raw_json ->> '{field}' = %(vendor_id)s

-- name: place
-- The payload is told its jurisdiction too, since a text is read by its state's conventions.
UPDATE {source}_{kind}_staging a
SET jurisdiction = bill.jurisdiction, session = bill.session, identifier = bill.identifier,
    raw_json = a.raw_json || jsonb_build_object('jurisdiction', bill.jurisdiction)
FROM (SELECT DISTINCT identifier FROM {source}_{kind}_staging WHERE jurisdiction = '') waiting (vendor_id)
CROSS JOIN LATERAL (
    SELECT jurisdiction, session, identifier FROM {source}_bill_staging
    WHERE detail_json ->> '{field}' = waiting.vendor_id ORDER BY retired_at DESC NULLS FIRST, record_key LIMIT 1) bill
WHERE (a.jurisdiction, a.session, a.identifier) = ('', '', waiting.vendor_id)

-- name: unplaced
SELECT count(*) FROM {source}_{kind}_staging WHERE jurisdiction = ''
