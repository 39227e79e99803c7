ALTER TABLE usaspending_district_summary ADD unlinked_reason text;
COMMENT ON TABLE usaspending_district_summary IS 'Net federal obligations by place of performance, on the map that USAspending used on `pulled_on`. A single seat is district `0`, as in `entities_legislators`. `legislator_id` is the sitting member, where that map is known to be theirs. Elsewhere it is null, and `unlinked_reason` says why.';

ALTER TABLE vendor_fields ADD changed_on date;
COMMENT ON TABLE vendor_fields IS 'The fields of each format and of the rows of its lists, and those that lately appeared or vanished.';
-- These are now watched with the whole format.
DELETE FROM vendor_fields WHERE format LIKE '%-without-%';
