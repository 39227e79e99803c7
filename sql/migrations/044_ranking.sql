-- What a title is when "the", "of", punctuation and spaces are left out, so that one typed whole can be told.
CREATE FUNCTION search_name(title text) RETURNS integer LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN hashtext(replace(replace(replace(replace(replace(replace(
    ' ' || translate(lower(title), '-–—/.,:;!?()"“”''‘’&', '    ') || ' ',
    ' the ', ' '), ' of ', ' '), ' for ', ' '), ' and ', ' '), ' fiscal year ', ' '), ' ', ''));

-- A title is known with its year and without. One that is longer than any search is known by neither.
CREATE FUNCTION search_names(title text) RETURNS integer[] LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN length(title) > 200 THEN '{}'
            WHEN title !~ '(19|20)\d\d' THEN ARRAY[search_name(title)]
            ELSE ARRAY[search_name(title), search_name(regexp_replace(title, '\m(19|20)\d\d\M', '', 'g'))] END;

CREATE FUNCTION search_progress(status text) RETURNS smallint LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE status WHEN 'ENACTED' THEN 400 WHEN 'VETOED' THEN 300 WHEN 'SENT_TO_EXECUTIVE' THEN 300
                   WHEN 'PASSED_BOTH' THEN 250 WHEN 'PASSED' THEN 200 WHEN 'ADOPTED' THEN 150 WHEN 'REPORTED' THEN 100
                   ELSE 0 END;

ALTER TABLE bill_search ADD progress smallint NOT NULL DEFAULT 0, ADD names integer[];
COMMENT ON TABLE bill_search IS 'The search index, which each refresh brings up to date for the bills that changed. `title_words` are those of the title and the short titles, and `names` their hashes. `words` adds the other titles, the subjects, the model''s categories and the summary. `day` is the last action''s.';
CREATE INDEX ON bills_listed (law_number) WHERE law_number IS NOT NULL;

-- The index is the dictionary by which a typo is mended. Left alone, the planner would read the table for each word.
CREATE FUNCTION search_knows(spelled text[]) RETURNS SETOF text LANGUAGE sql STABLE SET enable_seqscan = off AS $$
    WITH spellings AS (SELECT search_query(word) AS stem, array_agg(word) AS alike FROM unnest(spelled) word GROUP BY 1)
    SELECT unnest(alike) FROM spellings
    WHERE numnode(stem) = 0 OR EXISTS (SELECT FROM bill_search s WHERE s.words @@ stem OFFSET 0);
$$;

INSERT INTO bills_to_refresh SELECT array_agg(id) FROM entities_bills GROUP BY session_id;
UPDATE promote_state SET changes = changes + 1 WHERE EXISTS (SELECT FROM entities_bills);
