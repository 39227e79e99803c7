"""How long a budget bill takes to clean and to diff, beside the standard library's diff by word.

    python benchmarks/text_diff.py CORPUS/nyleg/derived/texts-2023-sample.tar.gz

The bill is New York's A3003D of 2023. Its second version is constructed: re-wrapped, with words replaced at random.
"""

import argparse
import difflib
import random
import tarfile
import textwrap
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from hopper.files.text.diff import compare
from hopper.sources.nyleg.texts import cleaned

T = TypeVar("T")
#: difflib's time grows by the square, so it gets only the start of the bill.
SAMPLE = 250_000


def timed(label: str, work: Callable[[], T]) -> tuple[T, float]:
    start = time.process_time()
    result = work()
    seconds = time.process_time() - start
    print(f"{label:<44}{seconds:6.2f} s")
    return result, seconds


def amended(text: str, share: float) -> str:
    chance = random.Random(0)
    words = ["amended" if word.isalpha() and chance.random() < share else word for word in text.split(" ")]
    return "\n".join(textwrap.fill(line, 60, break_long_words=False) for line in " ".join(words).splitlines())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    with tarfile.open(parser.parse_args().archive) as archive:
        [file] = [archive.extractfile(member) for member in archive if member.name.endswith("A3003D.md")]
        printed = file.read().decode().partition("## Full Text")[2] if file else ""
    text, _ = timed(f"clean {len(printed):,} characters", lambda: cleaned(printed))
    for share in (0.001, 0.1):
        timed(f"diff, {share:.1%} of the words replaced", partial(compare, text, amended(text, share)))
    shuffled = " ".join(random.Random(0).sample(words := text.split(), len(words)))
    timed("diff, every word moved", lambda: compare(text, shuffled))

    old, new = text[:SAMPLE], amended(text[:SAMPLE], 0.001)
    _, ours = timed(f"diff of the first {SAMPLE:,} characters", lambda: compare(old, new))
    _, theirs = timed("the same with difflib", difflib.SequenceMatcher(None, old.split(), new.split()).get_opcodes)
    print(f"difflib takes {theirs / ours:.1f} times as long")


if __name__ == "__main__":
    main()
