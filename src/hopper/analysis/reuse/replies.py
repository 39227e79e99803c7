"""What the readers return. These are also the API's replies, so a field is a promise."""

from datetime import date
from typing import Literal, Self

from msgspec.structs import asdict
from pydantic import BaseModel, Field

from hopper.analysis.reuse import comparison
from hopper.queries.replies import Bill

Relation = Literal["cross_state", "companion", "reintroduction", "same_state"]


class Passage(BaseModel):
    words: int = Field(description="How many of its words both texts have.")
    start: int = Field(description="In characters of the text as amended.")
    end: int = Field(description="Where it ends in that text.")
    other_start: int = Field(description="Where it starts in the other bill's text.")
    other_end: int = Field(description="Where it ends in the other bill's text.")
    text: str = Field(description="As this bill words it.")
    other_text: str = Field(description="As the other bill words it.")

    @classmethod
    def within(cls, found: comparison.Passage, text: str, other_text: str) -> Self:
        whole = {"text": text[found.start : found.end], "other_text": other_text[found.other_start : found.other_end]}
        return cls.model_validate(asdict(found) | whole)


class Match(BaseModel):
    other: Bill = Field(description="The bill that matches.")
    evidence: Literal["text", "summary"] = Field(
        description="`text`: the bills share text. `summary` is weaker: only their summaries are alike."
    )
    relation: Relation = Field(description="`cross_state`, `companion`, `reintroduction` or `same_state`.")
    score: float | None = Field(description="The share of the shorter text that the longer has too, boilerplate aside.")
    bill_share: float | None = Field(description="The same share, of the bill that was asked about.")
    other_share: float | None = Field(description="The same share, of the other bill.")
    shared_words: int | None = Field(description="How many words the shared passages hold.")
    cosine: float | None = Field(description="Of the summaries, where it reaches the threshold.")
    texts_compared: bool = Field(description="False while either bill's text is missing.")


class Pair(Match):
    bill: Bill = Field(description="The bill that was asked about.")
    outdated: bool = Field(description="A text has changed since the analysis, so no passages are given.")
    passages: list[Passage] = Field(description="The passages that the two share.")


class FamilySummary(BaseModel):
    id: int = Field(description="The lowest id among its bills, so it can change when the family does.")
    earliest: Bill = Field(description="The first to be introduced of those held, which need not be the origin.")
    bill_count: int = Field(description="How many bills it has.")
    enacted_count: int = Field(description="How many of them became law.")
    jurisdictions: list[str] = Field(description="In the order in which the text appeared.")
    last_introduced_date: date | None = Field(description="When the latest of them was introduced.")


class FamilyMember(Bill):
    closest_id: int | None = Field(description="The earlier member that it shares most with, or else a later one.")
    relation: Relation | None = Field(description="To that member.")
    score: float | None = Field(description="The share of the shorter of the two texts that the longer has too.")


class Family(FamilySummary):
    bills: list[FamilyMember] = Field(description="Earliest first.")
