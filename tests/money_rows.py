"""Constructed rows of money and scores, written straight to the canonical tables, for the tests of reading."""

from hopper.db import views

_ROWS = """
    INSERT INTO entities_organizations (id, name, kind, is_pac, state) VALUES
        ('C00000001', %(name)s, 'corporate', true, 'CA'), ('C00000002', 'SAMPLE WORKERS PAC', 'labour', true, 'NY'),
        ('C00000003', 'SAMPLE PARTY', 'party', false, 'DC'), ('C00000004', 'REFUNDED PAC', 'trade', true, 'DC'),
        ('C00000005', 'MEMBER1 FOR CONGRESS', 'campaign', false, 'CA');
    INSERT INTO campaign_contributions (
        fec_sub_id, legislator_id, cycle, in_kind, over_limit, amount, organization_id, contribution_date)
    SELECT 4000000000000000000 + number, %(id)s, cycle, false, false, amount, 'C0000000' || giver, day::date
    FROM (VALUES
        (1, 2024, 5000, 1, '2024-06-03'), (2, 2026, 2500.10, 1, '2025-01-06'), (3, 2026, -500, 1, '2025-02-24'),
        (4, 2026, 1000.20, 2, NULL), (5, 2026, 9000, 3, '2052-01-07'), (6, 2026, -250, 4, '2016-01-08')
    ) gifts (number, cycle, amount, giver, day);
    INSERT INTO committee_spending (organization_id, cycle, legislator_id, amount, payments, first_date, last_date)
    VALUES ('C00000005', 2026, %(id)s, 1234.56, 3, '2024-12-30', '2025-02-03');
    INSERT INTO usaspending_district_summary (state, district, fiscal_year, amount, legislator_id, pulled_on) VALUES
        ('CA', '1', 2025, -50000000, %(id)s, '2026-08-01'), ('CA', '1', 2026, 1000000000.01, %(id)s, '2026-08-01'),
        ('CA', '14', 2026, 500000000, NULL, '2026-08-01'), ('GU', '0', 2026, 7, NULL, '2026-08-01');
    INSERT INTO usaspending_state_summary (state, fiscal_year, amount, unattributed_amount)
    VALUES ('CA', 2026, 4000000000, 2499999999.99);
    UPDATE entities_legislators SET ideology_score = -0.75, donor_alignment_score = 1.5 WHERE id = %(id)s;
    INSERT INTO legislator_scores (legislator_id, name, score, withheld, counts, basis, method_version) VALUES
        (%(id)s, 'ideology_score', -0.75, NULL, '{"bills_shared": 12}', '{"chamber": "lower", "sessions": ["119"]}', 1),
        (%(id)s, 'prism_score', 20, NULL, '{"scored_bills_led": 2, "scored_bills_joined": 1}', '{}', 1),
        (%(id)s, 'effectiveness_score', NULL, 'led fewer than 3 bills', '{}', '{}', 1),
        (%(id)s, 'donor_alignment_score', 1.5, NULL, '{"pacs": 3, "party_members": 10}',
         '{"party": "Sample", "gap": 1.25, "donor_lean": 0.1, "ideology_in_party": 0.5,
           "periods": [{"cycle": 2026, "first_date": "2025-01-06", "last_date": "2025-02-24"}]}', 1)
"""


def add_money(hopper, pac_name="=SAMPLE CORP PAC"):
    """All of it is that of the member for district 1."""
    given = {
        "name": pac_name,
        "id": hopper.one("SELECT id FROM entities_legislators WHERE district = '1' AND level = 'federal'"),
    }
    for statement in _ROWS.split(";"):
        hopper.db.execute(statement, given)
    views.refresh(hopper.db, force=True)
