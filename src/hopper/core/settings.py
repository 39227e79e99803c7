"""Settings, from the environment or `.env`."""

import os
import re
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import BeforeValidator, Field, SecretStr, TypeAdapter, ValidationError, field_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from hopper.core import env_file, redaction, registry_files
from hopper.core.charsets import as_text
from hopper.core.errors import UsageError
from hopper.core.jurisdictions import parse_jurisdictions

States = Annotated[tuple[str, ...], BeforeValidator(parse_jurisdictions)]
DEFAULT_SITE_URL = "http://localhost:8000"
_SWITCH = TypeAdapter(bool)
_CORRECT_IT = "Correct it in the environment or in .env."
_BY_SOURCE = ("_SKIP_SCORING_QUEUE", "_PROMOTE_EXCLUDE_STATES", "_BILLS_EXCLUDE_STATES")
#: The settings that are neither fields nor named in a source's registry entry.
_OTHER_NAMES = (
    "QDRANT_URL", "QDRANT_API_KEY", "CHROMIUM", "HOPPER_CONTACT", "HOPPER_CONSOLE_PASSWORD", "HOPPER_TODAY",
    "HOPPER_OWN_PREFECT_URL", "PREFECT_API_URL", "PREFECT_API_AUTH_STRING", "PREFECT_PASSWORD", "POSTGRES_PASSWORD",
)  # fmt: skip
_OWN_NAME = re.compile(
    rf"DATABASE_URL|DISCORD_WEBHOOK_URL|OLLAMA_HOST|CHROMIUM|(HOPPER|PRISM|QDRANT)_\w+|\w+({'|'.join(_BY_SOURCE)})"
)
#: Other programs read names that start so, and may share the file.
_SHARED_NAME = re.compile(r"(DATABASE|POSTGRES|PREFECT|OLLAMA|QDRANT)_")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(extra="ignore", frozen=True)

    database_url: SecretStr | None = None
    hopper_home: Path = Field(default_factory=lambda: user_data_path("hopper"))
    hopper_sources: Path | None = None
    hopper_states: States = ()
    hopper_embedding_model: str = "Xenova/all-MiniLM-L6-v2"
    hopper_reuse_threshold: float = Field(default=0.2, gt=0, le=1)
    hopper_summary_threshold: float = Field(default=0.92, gt=0, le=1)
    hopper_site_url: str | None = None
    hopper_site_notice: str | None = None
    hopper_since_year: int | None = Field(default=None, ge=1789, le=2200)
    hopper_retry_delay_seconds: float = Field(default=120, ge=0)
    discord_webhook_url: SecretStr | None = None
    hopper_notify_urls: SecretStr | None = None
    hopper_heartbeat_url: SecretStr | None = None
    openstates_scraper_command: str | None = None
    ollama_host: str = "127.0.0.1"
    prism_score_model: str = "gemma3:12b"
    prism_score_max_per_run: int = Field(default=0, ge=0)
    prism_score_delay_ms: int = Field(default=0, ge=0)
    prism_score_sources: str = ""
    prism_score_rubric: Path | None = None
    prism_score_context: int = Field(default=16_384, ge=1)
    prism_score_max_parts: int = Field(default=16, ge=1)
    prism_score_timeout_seconds: float = Field(default=600, gt=0)
    prism_score_think: bool = False
    _in_file: dict[str, str]
    _variables: dict[str, str]

    def __init__(self, **given: Any) -> None:
        in_file = env_file.read(known := known_names())
        # Docker Compose passes `.env` on as it was typed, so the environment is read as kindly.
        own = {name.upper(): env_file.unquoted(text) for name, text in os.environ.items() if is_own(name.upper())}
        variables = {**in_file, **os.environ, **own}
        fields: dict[str, Any] = {name.lower(): text for name, text in variables.items() if text and name in known}
        super().__init__(**fields | given)
        self._in_file, self._variables = in_file, variables

    @classmethod
    def settings_customise_sources(
        cls, settings_cls: type[BaseSettings], init_settings: PydanticBaseSettingsSource, *_: Any, **__: Any
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return (init_settings,)

    @field_validator("ollama_host")
    @classmethod
    def _as_url(cls, host: str) -> str:
        """Ollama shares this setting, and lets the scheme, the host and the port be left out."""
        if "://" not in (host := host.strip()):
            bare = urlsplit(f"//{host}")
            host = (
                f"http://{'' if bare.hostname else '127.0.0.1'}{bare.netloc}{'' if bare.port else ':11434'}{bare.path}"
            )
        url = urlsplit(host)
        if url.scheme not in ("http", "https") or not url.hostname or url.port == 0:
            raise ValueError("it is no address such as http://127.0.0.1:11434")
        return host.rstrip("/")

    @field_validator("hopper_home", "hopper_sources", "prism_score_rubric")
    @classmethod
    def _absolute(cls, path: Path | None) -> Path | None:
        if path and str(path).startswith("$"):
            raise ValueError("a variable in it needs braces, as in ${HOME}/hopper")
        return path.expanduser().absolute() if path else None

    def variable(self, name: str) -> str | None:
        """A setting whose name holds a source's name, and so cannot be a field: the registry is open."""
        value = self._variables.get(name)
        return value.strip() if value is not None else None

    def set_variables(self) -> dict[str, str]:
        """Every setting that is set, from either place, for a process that works in another folder."""
        found = {
            name: value
            for name, value in self._variables.items()
            if is_own(name) or (name in self._in_file and (name.startswith("PREFECT_") or self._is_in_registry(name)))
        }
        paths = {
            "HOPPER_HOME": self.hopper_home,
            "HOPPER_SOURCES": self.hopper_sources,
            "PRISM_SCORE_RUBRIC": self.prism_score_rubric,
        }
        return found | {name: str(path) for name, path in paths.items() if path}

    def key(self, name: str) -> str | None:
        redaction.hide(value := self.variable(name))
        return value or None

    def skips_scoring_queue(self, source: str) -> bool:
        name = f"{source.upper()}_SKIP_SCORING_QUEUE"
        try:
            return _SWITCH.validate_python(self.variable(name) or False)
        except ValidationError:
            raise UsageError(f"{name} must be true or false. {_CORRECT_IT}") from None

    def excluded_states(self, source: str) -> tuple[str, ...] | None:
        """The exclusion list in the environment. None is unset; an empty value is an empty list."""
        for name in (f"{source.upper()}_PROMOTE_EXCLUDE_STATES", f"{source.upper()}_BILLS_EXCLUDE_STATES"):
            if (value := self.variable(name)) is not None:
                try:
                    return parse_jurisdictions(value)
                except ValueError as error:
                    raise UsageError(f"{name}: {error}") from None
        return None

    def check_variables(self) -> None:
        """A setting that is misspelt would be passed over, and its default taken in silence."""
        if "HOPPER_TODAY" in self._in_file:
            raise UsageError("HOPPER_TODAY is read from the environment only. Take it out of .env.")
        for name in (*self._in_file, *filter(is_own, self._variables)):
            if name not in known_names() and (meant := self._meant_by(name)) and not self._is_in_registry(name):
                raise UsageError(f"{name} is not a setting. The nearest is {meant}. {_CORRECT_IT}")
            if name.endswith(_BY_SOURCE[0]):
                self.skips_scoring_queue(name.removesuffix(_BY_SOURCE[0]))

    def _meant_by(self, name: str) -> str | None:
        """None is for what may well be another program's, such as DATABASE_USER or FCC_API_KEY."""
        in_file = name in self._in_file
        if name.endswith(_BY_SOURCE) or (in_file and name.startswith(("HOPPER_", "PRISM_"))):
            return get_close_matches(name, known_names(), 1, cutoff=0)[0]
        unset = [other for other in known_names() if other not in self._variables]
        found = get_close_matches(name, unset, 1, cutoff=0.915)
        if in_file and not _SHARED_NAME.match(name):
            same_vendor = [other for other in unset if other.partition("_")[0] == name.partition("_")[0]]
            found += get_close_matches(name, same_vendor, 1, cutoff=0.8)
        return next(iter(found), None)

    def _is_in_registry(self, name: str) -> bool:
        """An entry may name a key as it likes, and has the settings that start with its own name."""
        word = re.escape(re.sub(f"({'|'.join(_BY_SOURCE)})$", "", name))
        use = rf"\b{word}\W?:" if name.endswith(_BY_SOURCE) else rf"key_setting\W+{word}\b"
        own = [self.hopper_sources] if self.hopper_sources and self.hopper_sources.is_file() else []
        texts = (as_text(file.read_bytes()) for file in (*registry_files.all_files(), *own))
        return any(re.search(use, text, re.IGNORECASE) for text in texts)


@cache
def _of_source(source: str, entry: Path) -> frozenset[str]:
    """Found by a pattern, since every command would otherwise wait for the YAML to be parsed."""
    lines = re.findall(r"\b(?:key_setting|settings):(.*)", entry.read_text("utf-8"))
    return frozenset([*re.findall(r"\b[A-Z]\w+", " ".join(lines)), *(source.upper() + end for end in _BY_SOURCE)])


def known_names() -> frozenset[str]:
    """What a misspelt name is told from."""
    without_entry = (source + ending for source in ("LEGACY", "EXTRACTED") for ending in _BY_SOURCE)
    declared = (_of_source(source, entry) for source, entry in registry_files.OWN.items())
    return frozenset(_OTHER_NAMES).union(map(str.upper, Settings.model_fields), without_entry, *declared)


def is_own(name: str) -> bool:
    """A source owns the names that start with its own, and those in its entry."""
    return bool(_OWN_NAME.fullmatch(name)) or any(
        name.startswith(f"{source.upper()}_") or name in _of_source(source, entry)
        for source, entry in registry_files.OWN.items()
    )


def split_urls(listed: str) -> list[str]:
    """They are parted by spaces or commas, and one may hold commas of its own."""
    return [url for url in re.split(r",?\s+|,(?=\w+://)", listed.strip(" ,")) if url]


def load_settings() -> Settings:
    try:
        settings = Settings()
    except ValidationError as error:
        first = error.errors()[0]
        cause = first["msg"].removeprefix("Value error, ").rstrip(".")
        raise UsageError(f"{str(first['loc'][0]).upper()}: {cause}. {_CORRECT_IT}") from None
    settings.check_variables()
    for secret in filter(
        None, (settings.discord_webhook_url, settings.hopper_notify_urls, settings.hopper_heartbeat_url)
    ):
        for url in split_urls(secret.get_secret_value()):
            redaction.hide(url)
    return settings
