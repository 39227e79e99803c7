"""Has the model read a bill, in parts if it is long, and keeps only what the bill bears out."""

import hashlib
import json
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from hopper.analysis.scoring import prompts
from hopper.analysis.scoring.agreement import fault_of, lean_of
from hopper.analysis.scoring.material import Material
from hopper.analysis.scoring.model import BadAnswer, Model, TooLong
from hopper.analysis.scoring.passages import end_of_part, excerpt, find_quote
from hopper.analysis.scoring.prompts import Answer
from hopper.analysis.scoring.rubric import Rubric
from hopper.core import progress
from hopper.core.errors import UsageError

# Low for English, because laws are full of figures. A part that proves too long all the same is halved.
_CHARACTERS_PER_TOKEN = 3
_SMALLEST_PART = 1000
_LONGEST_TITLE = 1000
_WHOLE = {"text": "the bill's text", "summary": "a summary of the bill", "title": "only the bill's title"}


@dataclass(frozen=True)
class Reading:
    #: With only the factors whose quotes were found.
    answer: Answer
    quotes_dropped: int
    parts: int
    characters_read: int
    #: Why the answer's score is not fit to publish, even from a model that has passed its test.
    withheld: str | None

    @property
    def lean(self) -> int | None:
        return None if self.withheld else lean_of(self.answer.score, self.answer.leans)


class Reader:
    def __init__(self, model: Model, rubric: Rubric, most_parts: int) -> None:
        self.model = model
        self.rubric = rubric
        self.most_parts = most_parts
        self._instructions = prompts.instructions(rubric)
        self._shape = prompts.answer_type(rubric)
        self._part_size = model.prompt_tokens * _CHARACTERS_PER_TOKEN - len(self._instructions) - _LONGEST_TITLE
        if self._part_size < _SMALLEST_PART:
            raise UsageError(
                f"A context of {model.context:,} tokens leaves no room for a bill beside the rubric. "
                "Raise PRISM_SCORE_CONTEXT, or choose a model that has more."
            )

    @cached_property
    def rubric_hash(self) -> str:
        """Covers all that the model is told besides the bill, so that any change to it calls for a new test."""
        told = [self._instructions, prompts.question("", "", ""), self._shape.model_json_schema(), self.model.thinks]
        return _hash([*told, self.rubric.model_dump()])

    def input_hash(self, bill: Material) -> str:
        """Covers all that decides a reading but the model, and so a rubric edited under the same version too."""
        return _hash([bill.title, bill.basis, bill.body, self.rubric_hash, self._part_size, self.most_parts])

    def read(self, bill: Material, retry: int = 0) -> Reading:
        raw, end = self._read_parts(bill, retry)
        seen = bill.body[:end]
        parts = [_verified(answer, passage) for answer, passage in raw]
        dropped = sum(len(answer.factors) for answer, _ in raw) - sum(len(part.factors) for part in parts)
        answer = self._combine(bill, seen, parts, retry)
        fault = fault_of(bill.basis, answer.score, answer.leans, self.rubric.quotes_needed)
        return Reading(answer, dropped, len(parts), end, fault)

    def _ask(self, bill: Material, what: str, passage: str, retry: int) -> Answer:
        question = prompts.question(what, bill.title[:_LONGEST_TITLE], passage)
        return self.model.ask(self._instructions, question, self._shape, retry)

    def _read_parts(self, bill: Material, retry: int) -> tuple[list[tuple[Answer, str]], int]:
        """Returns each part's answer with its passage, and how far the reading got."""
        parts: list[tuple[Answer, str]] = []
        start, size = 0, self._part_size
        while not parts or (start < len(bill.body) and len(parts) < self.most_parts):
            end = end_of_part(bill.body, start, size)
            passage, what = excerpt(bill.body, start, end), _WHOLE[bill.basis]
            if end - start < len(bill.body):
                what = f"part {len(parts) + 1} of {what}"
            try:
                parts.append((self._ask(bill, what, passage, retry), passage))
                start = end
            except TooLong:
                if (size := (end - start) // 2) < _SMALLEST_PART:
                    raise
        return parts, start

    def _combine(self, bill: Material, seen: str, parts: list[Answer], retry: int) -> Answer:
        if len(parts) == 1:
            return parts[0]
        what = "a list of notes, one on each part of a bill. Weigh the parts as a whole, and reuse their quotes"
        try:
            whole = _verified(self._ask(bill, what, prompts.notes(parts), retry), seen)
        except TooLong:
            if len(parts) == 2:
                raise
            middle = len(parts) // 2
            halves = [self._combine(bill, seen, half, retry) for half in (parts[:middle], parts[middle:])]
            return self._combine(bill, seen, halves, retry)
        # What any part does, the bill does.
        return whole.model_copy(
            update={
                "factors": whole.factors or [factor for part in parts for factor in part.factors],
                "policy_actions": sorted({action for part in parts for action in part.policy_actions}),
                "special_flags": sorted({flag for part in parts for flag in part.special_flags}),
            }
        )


def read_each(reader: Reader, bills: Sequence[Material], label: str, delay_ms: int = 0) -> list[Reading | None]:
    """One try a bill. None stands for an answer that could not be used."""
    readings: list[Reading | None] = [None] * len(bills)
    for index, bill in enumerate(bills):
        with suppress(BadAnswer):
            readings[index] = reader.read(bill)
        progress.report(label, index + 1, len(bills))
        time.sleep(delay_ms / 1000)
    return readings


def _hash(values: list[object]) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()


def _verified(answer: Answer, passage: str) -> Answer:
    found = {quote: factor for factor in answer.factors if (quote := find_quote(passage, factor.quote))}
    factors = [factor.model_copy(update={"quote": quote}) for quote, factor in found.items()]
    return answer.model_copy(update={"factors": factors})
