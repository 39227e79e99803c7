"""Prefect's own state, through the temporary server: where it is kept, what moves with it, and what is pruned."""

import os
import subprocess
import sys
from contextlib import contextmanager

import psycopg
import pytest

from hopper.core.errors import HopperError
from hopper.core.settings import Settings
from hopper.db.cluster import Cluster
from hopper.db.connection import open_url, value
from hopper.ops import prefect_database
from tests import prefect_history
from tests.orchestration.test_unattended import eventually

pytestmark = pytest.mark.slow

#: It leaves a run of every sort, says what it finds, and keeps its server until its input ends.
COMMAND = """
import sys
import httpx
from hopper.core.settings import load_settings
from hopper.ops.temporary_server import prefect_in_reach

with prefect_in_reach(load_settings()):
    from prefect import flow, get_client, get_run_logger, task
    from prefect.artifacts import create_table_artifact
    from prefect.blocks.system import Secret
    from prefect.variables import Variable

    @task
    def step():
        get_run_logger().info("Constructed.")
        create_table_artifact([{"bills": 1}])

    if sys.argv[1] == "edit":
        Variable.set("mine", ["TX"])
        Secret(value="constructed").save("mine")
    flow(name="outer")(lambda: flow(name="inner")(lambda: step())())()
    reply = httpx.post(f"{get_client().api_url}flows/filter", headers={"Origin": "https://elsewhere.example"})
    allowed = reply.headers.get("access-control-allow-origin")
    print(Variable.get("mine"), Secret.load("mine").get(), reply.status_code, allowed, flush=True)
    sys.stdin.read()
"""


@pytest.fixture
def home(tmp_path):
    yield tmp_path / "home"
    Cluster(tmp_path / "home").stop()


@contextmanager
def serving(home, action="read", **variables):
    environment = os.environ | {"HOPPER_HOME": str(home), "PREFECT_HOME": ""} | variables
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", COMMAND, action], cwd=home.parent, env=environment, **pipes) as ran:
        assert ran.stdout.readline() == b"['TX'] constructed 401 None\n"
        yield
    assert ran.returncode == 0


def test_edits_outlive_the_move_from_sqlite_and_old_runs_leave_either_store(home):
    (home.parent / ".env").write_text("HOPPER_STATES=NY", "utf-16")
    elsewhere = {"DATABASE_URL": "postgresql://nobody@127.0.0.1:9/never_opened"}

    def assert_pruned_at_the_next_start():
        old = prefect_history.ids(home)
        assert {table for table, _ in old} == set(prefect_history.TABLES)
        prefect_history.pass_days(home, 8)
        with serving(home, **elsewhere):
            eventually(lambda: not old & prefect_history.ids(home), seconds=60)
        assert sum(table == "flow_run" for table, _ in prefect_history.ids(home)) == 2

    with serving(home, "edit", **elsewhere):
        pass
    assert_pruned_at_the_next_start()
    assert not Cluster(home).exists

    with serving(home):
        assert not (home / "prefect/prefect.db").exists()
    assert_pruned_at_the_next_start()
    with open_url(Cluster(home).start()) as db:
        assert value(db, "SELECT to_regclass('flow_run')") is None
        db.execute("CREATE ROLE reader LOGIN PASSWORD 'constructed' IN ROLE pg_read_all_data")
        with pytest.raises(psycopg.OperationalError, match="permission denied"):
            open_url(f"postgresql://reader:constructed@127.0.0.1:{db.info.port}/{prefect_database.NAME}")


def test_sqlite_stays_without_pg_trgm_and_a_move_that_fails_loses_nothing(home, monkeypatch):
    settings = Settings(hopper_home=home)
    (folder := home / "prefect").mkdir(parents=True)
    (folder / "prefect.db").write_text("This is no database. " * 100)
    with monkeypatch.context() as patch:
        patch.setattr(
            prefect_database, "value", lambda db, query, *given: value(db, query.replace("pg_trgm", "absent"), *given)
        )
        assert prefect_database.server_variables(settings, folder) == {}
    with pytest.raises(HopperError, match=r"cannot be carried over .*not a database"):
        prefect_database.server_variables(settings, folder)
    assert not prefect_database.is_in_cluster(settings)

    (folder / "prefect.db").unlink()
    [url] = prefect_database.server_variables(settings, folder).values()
    with open_url(url.replace("+asyncpg", "")) as db:
        assert (db.info.dbname, value(db, "SHOW is_superuser")) == (prefect_database.NAME, "off")
        assert prefect_database.at_present_port(settings, url.replace(f":{db.info.port}/", ":9/")) == url
