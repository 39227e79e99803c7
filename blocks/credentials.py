"""Settings for runs in Docker containers, which get none of their worker's environment.

A job variable would be stored as plain text, so they travel in a block and are loaded inside the run.
"""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from prefect.blocks.core import Block
from prefect.blocks.fields import SecretDict
from prefect.runtime import deployment

from hopper.core.charsets import as_text
from hopper.core.settings import Settings, is_own, load_settings
from hopper.ops.prefect_setup import OWN_URL
from hopper.sourcekit.registry import load_registry

_NAME = "hopper"
#: Set in the job template of a Docker pool.
IN_CONTAINER = "HOPPER_SETTINGS_FROM_BLOCK"
# These name files that a container lacks, so the block holds their text.
_FILES = ("HOPPER_SOURCES", "PRISM_SCORE_RUBRIC")
_TEXT = " (text)"


class HopperSettings(Block):
    """The database URL, keys and other settings that runs in containers start from."""

    _block_type_name = "Hopper Settings"
    _block_type_slug = "hopper-settings"

    variables: SecretDict


def save(settings: Settings, database_url: str) -> None:
    keys = {service.key_setting for entry in load_registry(settings).values() for service in entry.services.values()}
    names = {*filter(is_own, settings.set_variables()), *filter(None, keys)} - {"HOPPER_HOME", OWN_URL, *_FILES}
    shared = {name: value for name in names if (value := settings.variable(name)) is not None}
    for name in _FILES:
        if path := getattr(settings, name.lower()):
            shared[name + _TEXT] = as_text(path.read_bytes())
    HopperSettings(variables=SecretDict(shared | {"DATABASE_URL": database_url})).save(_NAME, overwrite=True)


def run_settings() -> Settings:
    """The settings of the current flow run."""
    if os.environ.get(IN_CONTAINER) and deployment.id:
        with suppress(ValueError):
            block: HopperSettings = HopperSettings.load(_NAME)  # type: ignore[assignment]
            for name, value in block.variables.get_secret_value().items():
                if (variable := name.removesuffix(_TEXT)) not in os.environ:
                    os.environ[variable] = value if variable == name else _as_file(value)
    return load_settings()


def _as_file(text: str) -> str:
    """It goes with the container."""
    (path := Path(tempfile.mkdtemp(), "setting.yaml")).write_text(text, "utf-8")
    return str(path)
