"""The rubric: everything about a score that is a matter of judgement, in one file that an operator can replace."""

from importlib.resources import files
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from hopper.core.charsets import as_text
from hopper.core.errors import BadInput, UsageError
from hopper.core.settings import Settings
from hopper.files.validation import parse_own_yaml

MOST_LIBERAL, MOST_CONSERVATIVE = -100, 100
#: Those of the Congressional Research Service. They are no part of the rubric, because they are measured against.
POLICY_AREAS = (
    "Agriculture and Food", "Animals", "Armed Forces and National Security", "Arts, Culture, Religion",
    "Civil Rights and Liberties, Minority Issues", "Commerce", "Congress", "Crime and Law Enforcement",
    "Economics and Public Finance", "Education", "Emergency Management", "Energy", "Environmental Protection",
    "Families", "Finance and Financial Sector", "Foreign Trade and International Finance",
    "Government Operations and Politics", "Health", "Housing and Community Development", "Immigration",
    "International Affairs", "Labor and Employment", "Law", "Native Americans", "Public Lands and Natural Resources",
    "Science, Technology, Communications", "Social Sciences and History", "Social Welfare", "Sports and Recreation",
    "Taxation", "Transportation and Public Works", "Water Resources Development",
)  # fmt: skip

Words = Annotated[str, Field(min_length=1)]


class Dimension(BaseModel):
    model_config = ConfigDict(extra="forbid")

    liberal: Words
    conservative: Words


class Rubric(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    version: Words
    guidance: Words
    dimensions: dict[Words, Dimension] = Field(min_length=1)
    quotes_needed: int = Field(ge=0)
    #: The highest score of each band.
    bands: dict[Words, int]
    policy_actions: list[Words] = Field(min_length=1)
    special_flags: list[Words] = Field(min_length=1)

    @field_validator("bands")
    @classmethod
    def _cover_every_score(cls, bands: dict[str, int]) -> dict[str, int]:
        ends = list(bands.values())
        if ends != sorted(set(ends)) or ends[-1:] != [MOST_CONSERVATIVE]:
            raise ValueError(f"the bands must rise, and the last must end at {MOST_CONSERVATIVE}")
        return bands

    def band_of(self, score: int) -> str:
        return next(name for name, end in self.bands.items() if score <= end)


def load_rubric(settings: Settings) -> Rubric:
    path = settings.prism_score_rubric or files(__package__) / "rubric.yaml"
    try:
        return Rubric.model_validate(parse_own_yaml(as_text(path.read_bytes())))
    except OSError as error:
        raise UsageError(f"PRISM_SCORE_RUBRIC ({path}): {error.strerror}. Correct the path.") from None
    except BadInput as error:
        cause = str(error)
    except ValidationError as error:
        cause = first_fault(error)
    raise UsageError(f"PRISM_SCORE_RUBRIC ({path}): {cause}. See docs/scoring.md.")


def first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    where, what = ".".join(map(str, fault["loc"])), fault["msg"].removeprefix("Value error, ")
    return f"{where}: {what:.120}" if where else what
