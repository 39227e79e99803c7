"""Reading the FEC's bulk files. All fixtures are constructed."""

import pytest

from hopper.files.documents import Document
from hopper.sourcekit.row_sets import Unusable
from hopper.sources.fec import SOURCE
from tests.fakes import fec
from tests.fakes.fec import pas2, text_file


def rows_of(name, body, **hints):
    document = Document.of(name, body, **hints)
    [format_, *_] = (found for found in SOURCE.formats if found.recognises(document))
    [row_set] = format_.split(document)
    return row_set.period, [list(row) for chunk in row_set.chunks for row in chunk], row_set.bad


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.rstrip().encode(),
        lambda text: text.replace("|", "| ").encode(),
        lambda text: ("CMTE_ID,CMTE_NM\n\n" + text + "\n\n").encode(),
    ],
)
def test_a_file_saved_again_reads_the_same(resave):
    text = text_file([fec.cm(name='"D\'MAC" JULIÁN \\N'), fec.cm("C00900002")]).decode()
    cycle, rows, bad = rows_of("cm.txt", resave(text), cycle="2024")
    assert (cycle, rows, bad) == rows_of("cm.txt", text.encode(), cycle="2024")
    assert rows[0][:2] == [fec.PAC, '"D\'MAC" JULIÁN \\N']


def test_the_cycle_is_never_guessed():
    gift = text_file([pas2(1, 1)])
    names = {"pas224.zip!itpas2.txt": 2024, "/a/pas298 (1)/itpas2.txt": 1998, "pas2_2022.txt": 2022}
    assert {name: rows_of(name, gift)[0] for name in names} == names
    assert rows_of("pas224.zip!itpas2.txt", gift, cycle="2030")[0] == 2024
    with pytest.raises(Unusable, match="says 2024, and --cycle 2022"):
        rows_of("itpas2_2024-01-05.txt", gift, cycle="2022")
    assert rows_of("links", text_file([fec.ccl(1, cycle=2018)]))[0] == 2018
    with pytest.raises(Unusable, match="which cycle"):
        rows_of("/2024/itpas2.txt", gift)
