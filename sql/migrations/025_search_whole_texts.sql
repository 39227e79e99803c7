-- A tsvector knows the places of 16,383 words, which is about 100,000 characters, and holds 1 MB.
-- So later words have no places, and are taken a paragraph at a time, words before numbers, while there is room.
CREATE FUNCTION search_text(whole text) RETURNS tsvector LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN search_words(left(whole, 100000)) || CASE WHEN length(whole) <= 100000 THEN '' ELSE array_to_tsvector(ARRAY(
    SELECT word FROM (
        SELECT word, sum(octet_length(word)) OVER (ORDER BY word ~ '\d', word COLLATE "C") AS bytes
        FROM string_to_table(whole, E'\n') paragraph,
             unnest(tsvector_to_array(search_words(left(paragraph, 100000)))) word
        GROUP BY word
    ) words WHERE bytes <= 400000
)) END;

UPDATE bill_search s SET text_words = search_text(current.text)
FROM (SELECT DISTINCT ON (bill_id) bill_id, position FROM bill_texts ORDER BY bill_id, position DESC) last
JOIN bill_texts current USING (bill_id, position)
WHERE s.bill_id = current.bill_id AND octet_length(current.text) > 100000;
