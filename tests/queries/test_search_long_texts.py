from tests.builders import billstatus, roster, write
from tests.reading import client_of
from tests.text_builders import bill_xml


def test_a_word_is_found_however_late_in_a_text_it_stands(hopper, tmp_path):
    section = "</text></section><section><text>The board shall keep a record of each fee paid to the county."
    text = bill_xml(f"Rent is capped.{section * 2000} Walruses are exempt.")
    hopper.load(write(tmp_path / "in", {"members.json": roster([1]), "status.xml": billstatus(1), "text.xml": text}))
    with client_of(hopper) as client:
        asked = ("walrus", "rent -walrus", '"rent is capped"', '"capped rent"')
        assert [len(client.get("/api/search", params={"q": q}).json()["items"]) for q in asked] == [1, 0, 1, 0]
