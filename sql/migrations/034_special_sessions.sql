-- Some of LegiScan's special sessions were staged under the regular one. Each such bill is staged again under its own
-- session, and the next promote retires the first copy.
INSERT INTO bill_staging (
    source, format, record_key, jurisdiction, content_hash, as_of, copied_at, fetched_at, raw_ingest_id, path_inside,
    size, session, session_year, identifier, detail_json)
SELECT s.source, format, replace(record_key, '|' || session || '|', '|' || session || mark || '|'), jurisdiction,
       content_hash, coalesce(c.as_of, s.as_of), coalesce(c.copied_at, s.copied_at), s.fetched_at, raw_ingest_id,
       path_inside, s.size, session || mark, session_year, identifier,
       CASE WHEN format = 'bill' THEN detail_json ELSE detail_json || jsonb_build_object('session_mark', mark) END
FROM bill_staging s
LEFT JOIN raw_ingest r ON r.id = raw_ingest_id
LEFT JOIN staging_confirmations c ON c.staging_id = s.id,
LATERAL (
    SELECT CASE
        WHEN format <> 'bill' THEN substring(
            coalesce(path_inside, r.url) FROM '\d{4}-\d{4}_(\w*(?:Special|Extraordinary))_Session/(?:csv/)?[^/]+$')
        WHEN detail_json #>> '{session,special}' = '1' THEN coalesce(
            nullif(detail_json #>> '{session,session_tag}', ''), detail_json #>> '{session,session_name}')
    END AS title) named,
LATERAL (SELECT 'X' || coalesce(substring(title FROM '(\d+)(?:st|nd|rd|th)[ _](?:Special|Extra)'), '1') AS mark) marked
WHERE s.source = 'legiscan' AND session ~ '^\d{4}$' AND retired_at IS NULL AND title NOTNULL
ON CONFLICT DO NOTHING;
