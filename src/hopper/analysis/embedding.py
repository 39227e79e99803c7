"""Sentence vectors from a local ONNX model, on the CPU. Only `load_embedder` needs the `embeddings` extra."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hopper.core.errors import HopperError
from hopper.core.settings import Settings

Vectors = NDArray[np.float32]

_TOKENIZER = "tokenizer.json"
#: Where a model's weights lie: on the hub, and as an export leaves them.
_WEIGHTS = ("onnx/model.onnx", "model.onnx")
_MOST_TOKENS = 256
_BATCH = 32
_REMEDY = "Set HOPPER_EMBEDDING_MODEL to a folder, or a model on the hub, with tokenizer.json and onnx/model.onnx."


class NoEmbedder(HopperError):
    """The extra is not installed, or the model cannot be had."""


@dataclass(frozen=True)
class Embedder:
    #: To be stored with each vector: those of two models cannot be compared.
    name: str
    tokenizer: Any
    session: Any

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One row of length 1 for each text. Only a text's first 256 tokens are read."""
        if not texts:
            return self._pooled([""])[:0]
        # A batch is padded to its longest text, so texts of one length go together.
        order = sorted(range(len(texts)), key=lambda position: len(texts[position]))
        batches = (order[start : start + _BATCH] for start in range(0, len(order), _BATCH))
        by_length = np.concatenate([self._pooled([texts[position] for position in batch]) for batch in batches])
        return by_length[np.argsort(order)]

    def _pooled(self, texts: list[str]) -> Vectors:
        encoded = self.tokenizer.encode_batch(texts)
        mask = np.array([text.attention_mask for text in encoded], np.int64)
        offered = {
            "input_ids": np.array([text.ids for text in encoded], np.int64),
            "attention_mask": mask,
            "token_type_ids": np.zeros_like(mask),
        }
        tokens = self.session.run(None, {wanted.name: offered[wanted.name] for wanted in self.session.get_inputs()})[0]
        summed: Vectors = np.einsum("btd,bt->bd", tokens, mask.astype(np.float32)).astype(np.float32)
        summed /= np.maximum(np.linalg.norm(summed, axis=1, keepdims=True), 1e-12)
        return summed


def load_embedder(settings: Settings) -> Embedder:
    """The model in HOPPER_EMBEDDING_MODEL. One from the hub is downloaded once, and then needs no network."""
    if not all(map(find_spec, ("onnxruntime", "tokenizers", "huggingface_hub"))):
        raise NoEmbedder("Embeddings need an extra. Install it with `pip install 'billhopper[embeddings]'`.")
    name = settings.hopper_embedding_model
    folder = Path(name).expanduser()
    if folder.is_dir() or name.startswith(("/", ".", "~")):
        weights = next((path for file in _WEIGHTS if (path := folder / file).is_file()), None)
        if not weights or not (folder / _TOKENIZER).is_file():
            raise NoEmbedder(f"{folder} holds no embedding model. {_REMEDY}")
        # A folder's name says nothing of what it holds today.
        with weights.open("rb") as file:
            name = f"sha256:{hashlib.file_digest(file, 'sha256').hexdigest()[:16]}"
        return _opened(name, folder / _TOKENIZER, weights)
    return _opened(name, _from_hub(name, _TOKENIZER), _from_hub(name, _WEIGHTS[0]))


def _from_hub(model: str, file: str) -> Path:
    import huggingface_hub as hub

    try:
        cached = hub.try_to_load_from_cache(model, file)
        return Path(cached if isinstance(cached, str) else hub.hf_hub_download(model, file))
    except Exception as error:  # the hub's own errors, and those of whichever HTTP library it uses
        raise NoEmbedder(
            f"{file} of {model} could not be downloaded ({type(error).__name__}). Check the network. {_REMEDY}"
        ) from error


def _opened(name: str, tokenizer_file: Path, weights: Path) -> Embedder:
    import onnxruntime
    from tokenizers import Padding, Tokenizer, Truncation

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # Threads that spin while they wait take the cores from PostgreSQL and the workers.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        tokenizer = Tokenizer.from_file(str(tokenizer_file))
        # The file's own settings cut every text, and pad it, to 128 tokens.
        tokenizer.truncation = Truncation(_MOST_TOKENS)
        tokenizer.padding = Padding()
        session = onnxruntime.InferenceSession(str(weights), options, providers=["CPUExecutionProvider"])
        embedder = Embedder(name, tokenizer.compile(), session)
        embedder.embed([])
    except Exception as error:  # both libraries raise plain exceptions
        raise NoEmbedder(f"{weights} cannot be run as a sentence model: {error}. {_REMEDY}") from error
    return embedder
