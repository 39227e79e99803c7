"""`.env` as people type and save it, and what `doctor` says of it. All keys are constructed."""

import re

import pytest

from hopper.core.errors import UsageError
from hopper.core.settings import load_settings
from hopper.ops import stack

KEY = "constructed123"
CLEAN = (
    f"HOPPER_STATES=NY,TX\nOPENSTATES_API_KEY={KEY}\nHOPPER_SITE_NOTICE=Diario Peña\nNYLEG_SKIP_SCORING_QUEUE=true\n"
)


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("HOPPER_HOME")

    def load(content):
        (tmp_path / ".env").write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_settings()

    return load


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        *(CLEAN.replace("\n", "\r\n").encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        re.sub(r"(?m)^\w+", lambda name: name[0].lower(), CLEAN),
        re.sub(r"=(.*)", r"=“\1”", CLEAN),
        re.sub(r"=(.*)", r" = ‘\1’  # mine", CLEAN),
        re.sub(r"(\w+)=(.*)", r'export \1="\2"', CLEAN),
        CLEAN.replace("true", "y"),
        CLEAN + "DATABASE_USER=me\nFCC_API_KEY=a b\nOPENAI_API_KEY=x\nOLLAMA_PORT=1\nARGS=-e DATABASE_URL=x\n",
        CLEAN + "OPENSTATES_API_KEY_OLD=x\nSC_SKIP_SCORING_QUEUE=no\nOPENSTATES_SCRAPER_COMMAND=env FEC_API_KEY=x go",
    ],
)
def test_a_file_gives_the_settings_that_were_meant(load, content):
    settings = load(content)
    assert (settings.hopper_states, settings.hopper_site_notice) == (("ny", "tx"), "Diario Peña")
    assert (settings.key("OPENSTATES_API_KEY"), settings.skips_scoring_queue("nyleg")) == (KEY, True)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("HOPPER_STATE=NY", "HOPPER_STATE is not a setting. The nearest is HOPPER_STATES"),
        ("HOPPER_ONLY_STATES=NY\nHOPPER_STATES=TX", "nearest is HOPPER_STATES"),
        (f"OPEN_STATES_API_KEY={KEY}", "nearest is OPENSTATES_API_KEY"),
        (f"LEGISCAN_KEY={KEY}", "nearest is LEGISCAN_API_KEY"),
        ("DATABASE_URI=postgresql://x", "nearest is DATABASE_URL"),
        ("DISCORD_WEBHOOK=http://127.0.0.1", "nearest is DISCORD_WEBHOOK_URL"),
        ("OPENSTATE_PROMOTE_EXCLUDE_STATES=CA", "nearest is OPENSTATES_PROMOTE_EXCLUDE_STATES"),
        ("NYLEG_SKIP_SCORING_QUEUE=maybe", "must be true or false"),
        ("# mine\n\n\nHOPPER_STATES: NY", "line 4: it is not of the form NAME=value"),
        (f"NYLEG_API_KEY=\n{KEY}", "line 2: it is not of the form"),
        (f"set NYLEG_API_KEY={KEY}", "line 1: it is not of the form"),
        (f'$env:NYLEG_API_KEY="{KEY}"', "line 1: it is not of the form"),
        (f"HOPPER_SITE_NOTICE=HelloNYLEG_API_KEY={KEY}", "runs on into NYLEG_API_KEY"),
        (f"THEIRS=1NYLEG_API_KEY={KEY}", "runs on into NYLEG_API_KEY"),
        (f'HOPPER_SITE_NOTICE="Hello\nNYLEG_API_KEY={KEY}', "line 1: its quotes"),
        (f'HOPPER_SITE_NOTICE="Hello\nNYLEG_API_KEY={KEY}"', "Close its quote"),
        (f"NYLEG_API_KEY=“{KEY}", "character that no key has"),
        (f"NYLEG_API_KEY={KEY}\u200b", "character that no key has"),
        ("HOPPER_HOME=$HOME/hopper", "needs braces"),
        ("HOPPER_TODAY=2026-01-01", "environment only"),
    ],
)
def test_a_mistake_is_named_without_the_key(load, content, said):
    with pytest.raises(UsageError) as refusal:
        load(content)
    assert said in str(refusal.value)
    assert KEY not in str(refusal.value)


def test_the_environment_wins_even_when_empty_and_its_misspellings_are_named(load, monkeypatch):
    monkeypatch.setenv("HOPPER_STATES", "")
    monkeypatch.setenv("HOPPER_SERVICE_HOST", "set by a container platform")
    assert load(CLEAN).hopper_states == ()
    monkeypatch.setenv("HOPPER_SINCE_YEARS", "2020")
    with pytest.raises(UsageError, match="nearest is HOPPER_SINCE_YEAR"):
        load("")


def test_workers_get_a_key_that_the_registry_names_but_not_another_programs(load, tmp_path):
    (tmp_path / "sources.yaml").write_text("nyleg: {services: {api: {key_setting: ALBANY_TOKEN}}}")
    settings = load(f"HOPPER_HOME=home\nHOPPER_SOURCES=sources.yaml\nALBANY_TOKEN={KEY}\nBANK_PIN=1\nCHROMIUM=/mine")
    passed = stack.child_environment(settings)
    assert (passed["ALBANY_TOKEN"], passed.get("BANK_PIN"), "CHROMIUM" in passed) == (KEY, None, True)


def test_doctor_calls_no_key_ok_that_it_has_not_tried(hopper, load):
    load(f"CONGRESS_API_KEY={KEY}\nNYLEG_API_KEY=\nDISCORD_WEBHOOK_URL=http://127.0.0.1:9/hook")
    result = hopper("doctor", "--json")
    states = {item["name"]: item["state"] for item in result.json}
    names = ("CONGRESS_API_KEY", "DISCORD_WEBHOOK_URL", "NYLEG_API_KEY", "database")
    assert [states[name] for name in names] == ["untried", "untried", "missing", "ok"]
    assert KEY not in result.out
