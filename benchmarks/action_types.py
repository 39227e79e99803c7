"""How often Hopper, with the labels hidden, gives an action the type that Open States gave it.

    python benchmarks/action_types.py CORPUS/actions/actions.csv [--embeddings]

The file has the columns state, description, classification (labels joined with `|`) and count. `--embeddings` adds
what `hopper analyze actions` applies: the model compares the open wordings with its shipped examples and with those
that the rules type. It sees no label, and is tried only on the states whose actions did not set its thresholds.
"""

import argparse
import csv
from collections import Counter, defaultdict
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from hopper.analysis.action_mapping import KNOWN_PER_TYPE, Mapper, shipped_examples
from hopper.analysis.embedding import load_embedder
from hopper.core.settings import load_settings
from hopper.records import Action, ActionType, Bill
from hopper.records.timeline import timeline_of
from hopper.records.timeline.glossary import Glossary
from hopper.records.timeline.masking import wording_of
from hopper.records.timeline.wording import type_from_wording
from hopper.sources.openstates.labels import types_of

#: Two thirds of the reference's jurisdictions, drawn at random once. The model's thresholds were tuned on these.
DEVELOPMENT = set("ak al ca co ct ga hi ia id ks ky ma mo nc nd ne nh ny oh or tx ut va wi wv wy".split())  # noqa: SIM905
LAW = (ActionType.SIGNED, ActionType.ENACTED)


class Line(NamedTuple):
    state: str
    description: str
    #: Empty for a line with no label, and OTHER for one whose labels name no milestone.
    labelled: tuple[ActionType, ...]
    actions: int
    given: ActionType = ActionType.OTHER


def read(path: Path) -> list[Line]:
    with path.open(newline="", encoding="utf-8-sig") as file:
        return [
            Line(
                row["state"],
                row["description"],
                (types_of(labels.split("|")) or (ActionType.OTHER,)) if (labels := row["classification"]) else (),
                int(row["count"]),
            )
            for row in csv.DictReader(file)
        ]


def typed(lines: list[Line], glossary: Glossary) -> list[Line]:
    """The labelled lines, each with the type that promotion would give it with no label."""

    def given(line: Line) -> ActionType:
        bill = Bill(title="", actions=(Action(None, line.description),))
        return timeline_of(line.state, bill, glossary).steps[0].type

    return [line._replace(given=given(line)) for line in lines if line.labelled]


def learnt(lines: list[Line]) -> Glossary:
    by_type: dict[ActionType | None, Counter[str]] = defaultdict(Counter)
    for line in lines:
        if wording := wording_of(line.description):
            by_type[type_from_wording(line.description)][wording] += line.actions
    open_ = by_type.pop(None, Counter())
    known = {wording: type_ for type_ in by_type if type_ for wording, _ in by_type[type_].most_common(KNOWN_PER_TYPE)}
    known |= shipped_examples()
    model, wordings = load_embedder(load_settings()), [wording for wording, _ in open_.most_common()]
    mapped = list(Mapper(list(known.values()), model.embed(list(known)), []).map(wordings, model.embed(wordings)))
    sure = {m.wording: m.cluster.action_type for m in mapped if m.is_sure}
    milestones = {wording: type_ for wording, type_ in sure.items() if type_ is not ActionType.OTHER}
    print(
        f"\n{open_.total():,} open actions in {len(mapped):,} wordings, {len({m.cluster for m in mapped}):,} clusters"
    )
    for name, some in (("settled", sure), ("of those, as milestones", milestones)):
        print(f"{name}: {sum(open_[wording] for wording in some):,} actions in {len(some):,} wordings")
    return Glossary(mapped=milestones)


def share(lines: list[Line], right: list[bool]) -> str:
    actions = sum(line.actions for line in lines)
    by_count = sum(line.actions for line, is_right in zip(lines, right, strict=True) if is_right)
    return f"{actions:>9,}{by_count / actions:>8.1%}{sum(right) / len(lines):>8.1%}" if lines else f"{0:>9}{'':16}"


def recall(lines: list[Line], types: Collection[ActionType]) -> str:
    """Any one of a line's labels counts as right."""
    meant = [line for line in lines if set(line.labelled) & set(types)]
    return share(meant, [line.given in line.labelled for line in meant])


def precision(lines: list[Line], types: Collection[ActionType]) -> str:
    given = [line for line in lines if line.given in types]
    return share(given, [bool(set(line.labelled) & set(types)) for line in given])


def report(title: str, lines: list[Line]) -> None:
    if not lines:
        return
    milestones = [type_ for type_ in ActionType if type_ is not ActionType.OTHER]
    states = sorted({line.state for line in lines})
    print(f"\n{title}: {' '.join(states)}")
    print(f"{'':18}{'labelled':>9}{'right':>8}{'by line':>8}{'given':>9}{'precise':>8}{'by line':>8}")
    for name, types in ({type_.value: [type_] for type_ in milestones} | {"SIGNED or ENACTED": LAW}).items():
        print(f"{name:18}{recall(lines, types)}{precision(lines, types)}")
    print(f"{'all milestones':18}{recall(lines, milestones)}")
    for state in states:
        print(f"  {state:16}{recall([line for line in lines if line.state == state], milestones)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("actions", type=Path)
    parser.add_argument("--embeddings", action="store_true")
    asked = parser.parse_args()
    lines = read(asked.actions)
    report("By the rules", typed(lines, Glossary()))
    if asked.embeddings:
        held_out = [line for line in lines if line.state not in DEVELOPMENT]
        report("Held out from the model, without it", typed(held_out, Glossary()))
        report("With it", typed(held_out, learnt(held_out)))


if __name__ == "__main__":
    main()
