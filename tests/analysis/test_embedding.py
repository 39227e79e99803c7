import numpy as np
import pytest

from hopper.analysis import embedding
from hopper.analysis.embedding import NoEmbedder, load_embedder
from hopper.core.settings import Settings
from tests.embedding_model import real_model


def load(model):
    return load_embedder(Settings(hopper_embedding_model=str(model)))


def test_a_missing_extra_or_folder_is_named(monkeypatch, tmp_path):
    with pytest.raises(NoEmbedder, match=r"holds no embedding model.*HOPPER_EMBEDDING_MODEL"):
        load(tmp_path / "gone")
    monkeypatch.setattr(embedding, "find_spec", lambda name: None)
    with pytest.raises(NoEmbedder, match=r"billhopper\[embeddings\]"):
        load(tmp_path)


@pytest.mark.slow
def test_a_broken_model_is_named(tmp_path):
    for file in ("tokenizer.json", "model.onnx"):
        (tmp_path / file).write_text("{")
    with pytest.raises(NoEmbedder, match="cannot be run"):
        load(tmp_path)


@pytest.mark.slow
def test_vectors_keep_their_order_and_ignore_their_batch():
    model = load(real_model())
    texts = ["Signed by the Governor " * 200, "Vetoed", "", "Governor signed", "Signed by Governor"]
    vectors = model.embed(texts)
    assert (vectors.shape, vectors.dtype, model.embed([]).shape) == ((5, 384), np.float32, (0, 384))
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    assert np.allclose(vectors[1], model.embed(["Vetoed"])[0], atol=1e-4)
    assert vectors[3] @ vectors[4] > 0.8 > vectors[3] @ vectors[1]
