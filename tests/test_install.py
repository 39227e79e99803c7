"""Hopper installed outside the checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile

import pytest

from tests.conftest import ONLINE, ROOT

pytestmark = pytest.mark.slow


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a repository of its own, so that uncommitted work is tested too."""
    copy = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name, follow_symlinks=False)
    for arguments in (["init"], ["add", "."], ["-c", "user.name=test", "-c", "user.email=", "commit", "-m", "copy"]):
        run("git", *arguments, cwd=copy)
    return copy


def install(folder, requirement):
    """Hopper goes into a new environment, which borrows only the dependencies from this one."""
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin/python"]
    run(*pip, "install", "--no-deps", requirement, env=ONLINE)
    [packages] = folder.glob("lib/python*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return packages


def files_in(packages):
    return {str(path.relative_to(packages)) for path in packages.glob("hopper/**/*.*") if path.suffix != ".pyc"}


def test_the_demo_runs_from_a_wheel_and_a_git_url_installs_the_same(repository, tmp_path):
    run(sys.executable, "-m", "build", "--outdir", tmp_path, repository, env=ONLINE)
    [wheel] = tmp_path.glob("*.whl")
    packed = set(zipfile.ZipFile(wheel).namelist())
    sources = run("git", "ls-files", "src", "flows", "tasks", "blocks", "sql", cwd=repository).split()
    assert {f"hopper/{name.removeprefix('src/hopper/')}" for name in sources} <= packed
    assert files_in(install(tmp_path / "git", f"git+{repository.as_uri()}")) == files_in(
        install(tmp_path / "wheel", wheel)
    )

    operators = {"DATABASE_URL": "postgresql://not-for-the-demo.invalid/x", "HOPPER_HOME": str(tmp_path / "home")}
    printed = run(tmp_path / "wheel/bin/hopper", "demo", cwd=tmp_path, env=os.environ | operators)
    counts = dict(line.split() for line in printed.splitlines() if len(line.split()) == 2)
    assert (counts["entities_bills"], counts["scoring_queue"], counts["people"]) == ("300", "300", "282")
    assert (counts["roll_calls"], counts["votes"], counts["meetings"]) == ("68", "3,846", "4")
    assert "Sample follows 7 bills" in printed and "Today, 10:00 AM EDT: US Senate Imaginary Affairs" in printed
    assert not (tmp_path / "home/demo/postgres/data/postmaster.pid").exists()
