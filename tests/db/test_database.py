"""The private cluster, migrations and settings."""

import errno
import os
import socket
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import psycopg
import pytest

from hopper.cli import main
from hopper.core import disk
from hopper.core import postgres as postgres
from hopper.core.settings import Settings
from hopper.db.connection import explain, open_url
from hopper.db.migrations import migrate


@pytest.mark.slow
def test_the_private_cluster_lives_in_a_deep_private_folder_and_survives_a_crash(hopper, tmp_path):
    private = tmp_path / "only mine"
    private.mkdir(mode=0o700)
    home = private.joinpath(*["a rather long folder name"] * 6)
    hopper.env |= {"DATABASE_URL": "", "HOPPER_HOME": str(home)}
    try:
        url = hopper("url").out.strip()
        with open_url(url) as db:
            db.execute("CREATE TABLE mine AS SELECT 1 AS kept")
        server = psutil.Process(int((home / "postgres/data/postmaster.pid").read_text().split()[0]))
        processes = [server, *server.children()]
        for process in processes:
            process.kill()
        psutil.wait_procs(processes, timeout=10)
        with open_url(hopper("url").out.strip()) as db:
            assert db.execute("SELECT kept FROM mine").fetchall() == [(1,)]
    finally:
        assert hopper("down").out == "Hopper is down.\n"
    assert hopper("down").out == "Nothing was running.\n"
    assert stat.S_IMODE(private.stat().st_mode) == 0o700


def test_many_commands_can_migrate_at_once(new_hopper):
    hopper = new_hopper("template0")

    def migrate_once(_):
        with open_url(hopper.url) as db:
            migrate(db)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(migrate_once, range(4)))
    assert hopper.count("offices") == 104


def test_a_newer_database_is_refused(hopper):
    hopper.db.execute("INSERT INTO schema_migrations VALUES (999)")
    assert "Upgrade Hopper" in hopper("status", expect=1).err


def test_another_programs_database_is_left_alone(new_hopper):
    hopper = new_hopper("template0")
    hopper.db.execute("CREATE TABLE people (name text)")
    assert "belongs to another program" in hopper("url", expect=1).err
    assert hopper.column("SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'") == ["people"]


@pytest.mark.parametrize("command", ["status", "promote", "run"])
def test_a_database_that_is_down_gets_one_line_without_its_password(hopper, command):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        hopper.env["DATABASE_URL"] = f"postgresql://me:hunter22@127.0.0.1:{not_listening.getsockname()[1]}/x"
        [line] = hopper(command, expect=1).err.splitlines()
    assert "Cannot reach the database" in line
    assert "hunter22" not in line


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("HOPPER_STATES", "NY,ZZ"),
        ("HOPPER_SINCE_YEAR", "last year"),
        ("DATABASE_URL", "sqlite:///hopper.db"),
        ("HOPPER_SOURCES", "nowhere.yaml"),
        ("OPENSTATES_PROMOTE_EXCLUDE_STATES", "Narnia"),
    ],
)
def test_a_wrong_setting_is_named(hopper, name, value):
    hopper.env[name] = value
    [line] = hopper("promote", expect=2).err.splitlines()
    assert name in line


def test_a_misspelt_registry_field_is_named(hopper):
    hopper.registry["federal"]["rate_limit"] = 1
    hopper.save_registry()
    assert "unknown field `rate_limit`" in hopper("promote", expect=2).err


@pytest.mark.parametrize(
    "command", ["status", "check", "moved", "export entities_bills", "backup", "build", "prune", "failures", "searches"]
)
def test_a_command_that_only_looks_makes_no_private_database(command, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("HOPPER_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="1"):
        main(command.split())
    assert "There is no Hopper database in" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_an_empty_database_is_set_up_only_by_a_command_that_can_fill_it(new_hopper, tmp_path):
    hopper = new_hopper("template0")
    assert "no Hopper database in DATABASE_URL" in hopper("backup", tmp_path / "nightly.zip", expect=1).err
    assert {item["name"]: item["state"] for item in hopper("doctor", "--json").json}["database"] == "missing"
    assert (hopper.count("pg_tables WHERE schemaname = 'public'"), list(tmp_path.iterdir())) == (0, [])
    hopper("url")
    assert "Nothing has run yet" in hopper("status").out


@pytest.mark.parametrize(("number", "said"), [(errno.EROFS, "Read-only file system"), (errno.ENOSPC, "disk is full")])
@pytest.mark.parametrize("command", ["up", "up --detach", "run"])
def test_a_home_that_cannot_be_written_gets_one_line(hopper, monkeypatch, command, number, said):
    def refuse(path, *_, **__):
        raise OSError(number, os.strerror(number), str(path))

    monkeypatch.setattr(Path, "mkdir", refuse)
    assert said in hopper(*command.split(), expect=1).err.splitlines()[-1]


def test_a_database_that_fails_on_a_full_disk_says_so(monkeypatch):
    lost = psycopg.OperationalError("server closed the connection unexpectedly")
    assert "full" not in str(explain(lost, Settings()))
    assert "disk is full" in str(explain(psycopg.errors.DiskFull("could not extend file"), Settings()))
    monkeypatch.setattr(disk, "free_bytes", lambda _: 5 << 20)
    assert "is full (5 MB free)" in str(explain(lost, Settings()))


def test_pg_restore_is_found_with_no_server_beside_it(tmp_path, monkeypatch):
    (program := tmp_path / "pg_restore").write_text("#!/bin/sh\necho 'pg_restore (PostgreSQL) 99.1'")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(postgres, "find_programs", postgres.find_programs.__wrapped__)
    assert postgres.find_client("pg_restore") == program


@pytest.mark.parametrize("command", ["status", "searches", "promote --dry-run"])
@pytest.mark.slow
def test_single_step_commands_do_not_import_prefect(hopper, command):
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "hopper", *command.split()],
        env=os.environ | hopper.env,
        capture_output=True,
        text=True,
    )
    modules = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "psycopg" in modules
    assert "prefect" not in modules
    assert command != "searches" or "sqlalchemy" not in modules
