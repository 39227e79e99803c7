"""A real mirror's tree, in the layout of unitedstates/congress."""

import tarfile

import pytest

from hopper.files.documents import Document
from hopper.records.timeline import timeline_of
from hopper.sources.federal import billstatus, mirror_files

pytestmark = pytest.mark.corpus
TREE = "govinfo/unitedstates-congress-layout.tar.gz"


def test_every_file_is_read_or_left_out_by_name(hopper, corpus):
    result = hopper("import", corpus / TREE, "--json")
    assert (result.json[0]["status"], result.json[0]["warnings"]) == ("ok", [])
    assert dict(hopper.rows("SELECT format, count(*) FROM bill_staging GROUP BY 1")) == {
        "billstatus": 63,
        "mirror-json": 63,
    }
    assert hopper.count("text_staging") == 5


def test_data_json_alone_tells_what_the_xml_does(corpus):
    told = {}
    readers = {"fdsys_billstatus.xml": billstatus.BILLSTATUS, "data.json": mirror_files.FORMATS[0]}
    with tarfile.open(corpus / TREE) as tree:
        for info in tree:
            if (format_ := readers.get(info.name.rpartition("/")[2])) and "text-versions" not in info.name:
                [raw] = format_.split(Document.of(info.name, tree.extractfile(info).read()))
                bill = format_.shapes[0].record(raw.payload)
                sponsors = {(sponsor.key, sponsor.role, sponsor.withdrawn_date) for sponsor in bill.sponsors}
                told.setdefault(raw.bill, []).append((timeline_of("us", bill).status, bill.introduced_date, sponsors))
    assert len(told) == 63
    assert {str(bill): (one[0], other[0]) for bill, (one, other) in told.items() if one != other} == {}
