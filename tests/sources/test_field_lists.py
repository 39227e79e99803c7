"""Nothing that a vendor sends is dropped unseen."""

from importlib import import_module
from itertools import islice

import pytest

from hopper.files.documents import Document
from hopper.files.unpacking import list_files, unpack
from hopper.ingest.recognition import recognise
from hopper.sourcekit.field_lists import listed_fields
from hopper.sourcekit.formats import Raw
from tests.builders import billstatus, write

SOURCES = [import_module(f"hopper.sources.{name}").SOURCE for name in ("federal", "nyleg", "openstates", "legiscan")]
REAL = (
    "committees", "congress", "hearings", "govinfo/billstatus-variants.tar.gz", "govinfo/BILLSTATUS-117-hjres.zip",
    "govinfo/unitedstates-congress-layout.tar.gz", "legiscan/json", "legiscan/api", "nyleg/raw", "openstates/api",
    "openstates/bulk-json", "openstates/people-current.tar.gz", "roll-calls",
    "congress-legislators/committees-current.json",
    "nation/ks.tar.xz", "nation/ms.tar.xz", "nation/nj.tar.xz", "nation/sc.tar.xz", "nation/wv.tar.xz",
)  # fmt: skip


def test_a_field_that_is_on_no_list_is_reported_from_its_first_record(hopper, tmp_path):
    extra = "<notes><item><any>Ignored.</any></item></notes><titles><item><mood>Glad</mood><blank/></item></titles>"
    hopper("import", write(tmp_path / "1.xml", billstatus(extra=extra)))
    assert "federal billstatus titles.item has new fields: mood. They" in hopper("check", expect=None).err


@pytest.mark.corpus
def test_every_field_of_the_real_files_is_listed(corpus):
    unlisted, shapes = set(), set()
    for file in (file for path in REAL for file in list_files(corpus / path)):
        for document in islice(unpack(file), 200):
            if isinstance(document, Document) and (found := recognise(document, SOURCES)):
                source, format_ = found
                for raw in (piece for piece in format_.split(document) if isinstance(piece, Raw)):
                    if fields := listed_fields(source.name).get(raw.shape.partition("-without-")[0]):
                        shapes.add((source.name, raw.shape))
                        unlisted |= {(raw.shape, path) for path in fields.unlisted([raw.payload])}
    assert unlisted == set()
    assert len(shapes) > 20
