"""Real bills through a real Ollama server. The model is tiny: this proves the plumbing, not the quality."""

import os
import shutil
import socket
import subprocess
import tarfile

import httpx
import ollama
import pytest
from tenacity import retry, stop_after_delay, wait_fixed

from hopper.analysis.scoring import prompts
from hopper.analysis.scoring.model import TooLong, open_model
from hopper.analysis.scoring.rubric import POLICY_AREAS, load_rubric
from hopper.core.settings import Settings
from tests.builders import write
from tests.conftest import ONLINE, ROOT

pytestmark = [pytest.mark.slow, pytest.mark.corpus]

TOOLS = ROOT / ".tools"
WEIGHTS = TOOLS / "smollm2"
MODEL = "smollm2"


def find_program():
    return shutil.which("ollama") or shutil.which(TOOLS / "ollama/bin/ollama")


@pytest.fixture(scope="module")
def ollama_url(corpus, tmp_path_factory):
    if not (ONLINE.get("CI") or find_program() or any(map(shutil.which, ("micromamba", "mamba", "conda")))):
        pytest.skip("Neither ollama nor a conda tool to install it with is here.")
    subprocess.run([ROOT / "scripts/install-test-model"], env=ONLINE | {"HF_HUB_DISABLE_TELEMETRY": "1"}, check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        url = f"http://127.0.0.1:{free.getsockname()[1]}"
    home = tmp_path_factory.mktemp("ollama")
    own = {"HOME": str(home), "OLLAMA_MODELS": str(home / "models"), "OLLAMA_HOST": url, "OLLAMA_NO_CLOUD": "1"}
    with subprocess.Popen([find_program(), "serve"], env=os.environ | own) as server:
        try:
            retry(stop=stop_after_delay(60), wait=wait_fixed(0.2))(httpx.get)(f"{url}/api/version")
            client = ollama.Client(url, timeout=300)
            files = [*WEIGHTS.glob("*.json"), WEIGHTS / "model.safetensors"]
            # Threads that share busy cores are slower than one.
            client.create(MODEL, files={f.name: client.create_blob(f) for f in files}, parameters={"num_thread": 1})
            yield url
        finally:
            server.terminate()
    shutil.rmtree(home)


def extract(archive, *endings):
    found = {}
    with tarfile.open(archive) as opened:
        for member in opened:
            if member.name.endswith(endings):
                found[member.name] = opened.extractfile(member).read()
            if len(found) == len(endings):
                break
    return found


def test_real_bills_are_scored(hopper, corpus, ollama_url):
    bills = extract(corpus / "govinfo/billstatus-117.tar.gz", "117hr2008.xml", "117hr100.xml")
    texts = extract(corpus / "govinfo/bill-texts.tar.gz", "117hr2008ih.htm")
    hopper.load(corpus / "congress-legislators/legislators-current.json", write(hopper.home / "in", bills | texts))
    hopper.env |= {"OLLAMA_HOST": ollama_url, "PRISM_SCORE_MODEL": MODEL}
    assert "a context of 8,192 tokens" in hopper("doctor", expect=None).out

    run = hopper("score", "bills", "--json")
    assert run.counts("bill") == {"inserted": 2}
    assert hopper.count("entities_bills WHERE prism_score NOTNULL") == 0
    scored = hopper.rows(
        "SELECT basis, prism_summary, categories FROM entities_bills JOIN bill_scores ON bill_id = id "
        "JOIN bill_taxonomy USING (bill_id) ORDER BY identifier"
    )
    assert [basis for basis, _, _ in scored] == ["summary", "text"]
    assert all(categories[0] in POLICY_AREAS for _, _, categories in scored)
    assert all(summary for _, summary, _ in scored) or "only repeated the title" in run.out
    assert hopper("score", "bills", "--rescore", "--json").counts("bill") == {"unchanged": 2}


def test_a_prompt_that_is_too_long_is_refused_and_not_cut(ollama_url):
    settings = Settings(ollama_host=ollama_url, prism_score_model=MODEL)
    with open_model(settings) as model, pytest.raises(TooLong):
        model.ask("Analyse it.", "1 " * model.context, prompts.answer_type(load_rubric(settings)))
