"""One model on an Ollama server. It tells a fault of the server from a fault with one question."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import httpx
from ollama import ChatResponse, ListResponse, ShowResponse
from pydantic import BaseModel, ValidationError

from hopper.analysis.scoring.rubric import first_fault
from hopper.core.errors import HopperError, ServiceDown
from hopper.core.redaction import one_line
from hopper.core.settings import Settings

_Shape = TypeVar("_Shape", bound=BaseModel)
_ANSWER_TOKENS = 1500
_THINKING_TOKENS = 4000
_QUICK_SECONDS = 10
# At temperature 0, another try would only repeat the answer that failed.
_WARMER_EACH_RETRY = 0.3


class BadAnswer(HopperError):
    """The server works, but gave no usable answer to this question."""


class TooLong(BadAnswer):
    def __init__(self) -> None:
        super().__init__("it does not fit the model's context; raise PRISM_SCORE_CONTEXT")


class Model:
    def __init__(self, http: httpx.Client, settings: Settings, name: str) -> None:
        self.name = name
        self._http = http
        self._host = one_line(settings.ollama_host)
        self.thinks = settings.prism_score_think
        self._answer_tokens = _ANSWER_TOKENS + _THINKING_TOKENS * self.thinks
        self.digest = self._find_digest()
        # Ollama lowers a context that is over the model's own without a word.
        facts = self._read(ShowResponse, self._send("/api/show", {"model": name})).modelinfo or {}
        own = facts.get(f"{facts.get('general.architecture')}.context_length", settings.prism_score_context)
        self.context: int = min(own, settings.prism_score_context)

    @property
    def prompt_tokens(self) -> int:
        return self.context - self._answer_tokens

    def ask(self, instructions: str, question: str, shape: type[_Shape], retry: int = 0) -> _Shape:
        messages = [{"role": "system", "content": instructions}, {"role": "user", "content": question}]
        try:
            response = self._chat(messages, shape, self._answer_tokens, retry)
        except httpx.ReadTimeout:
            self._check_server(shape)
            raise BadAnswer("the model took longer than PRISM_SCORE_TIMEOUT_SECONDS") from None
        if response.status_code == httpx.codes.BAD_REQUEST and "context" in response.text:
            raise TooLong
        if response.is_error and response.status_code != httpx.codes.SERVICE_UNAVAILABLE:
            self._check_server(shape)
            raise BadAnswer(f"Ollama failed on it ({_complaint(response)})")
        reply = self._read(ChatResponse, response)
        # The only sign that an older server, which ignores `truncate`, dropped the start of the prompt.
        if (reply.prompt_eval_count or 0) + (reply.eval_count or 0) >= self.context:
            raise TooLong
        if not reply.done or reply.done_reason == "length":
            raise BadAnswer("the model's answer was cut off")
        try:
            return shape.model_validate_json(reply.message.content or "")
        except ValidationError as error:
            raise BadAnswer(f"the model's answer is not valid ({first_fault(error)})") from None

    def _chat(self, messages: list[dict[str, str]], shape: type[BaseModel], tokens: int, retry: int) -> httpx.Response:
        """Not through Ollama's own client, which cannot turn silent truncation off."""
        request = {
            "model": self.name,
            "messages": messages,
            "format": shape.model_json_schema(),
            "stream": False,
            "think": self.thinks,
            "truncate": False,
            "shift": False,
            "options": {
                "num_ctx": self.context,
                "num_predict": tokens,
                "temperature": _WARMER_EACH_RETRY * retry,
                "seed": 1 + retry,
            },
        }
        try:
            return self._http.post("/api/chat", json=request)
        except httpx.ReadTimeout:
            raise
        except httpx.HTTPError as error:
            raise self._unreachable(error) from None

    def _check_server(self, shape: type[BaseModel]) -> None:
        """If the least question fails too, as when the model does not fit in memory, the bill was not at fault."""
        try:
            self._read(ChatResponse, self._chat([{"role": "user", "content": "Hello."}], shape, tokens=1, retry=0))
        except httpx.ReadTimeout as error:
            raise self._unreachable(error) from None

    def _find_digest(self) -> str:
        spellings = (self.name.lower(), f"{self.name.lower()}:latest")
        for installed in self._read(ListResponse, self._send("/api/tags")).models:
            if (installed.model or "").lower() in spellings:
                return installed.digest or ""
        raise HopperError(
            f"Ollama at {self._host} has no model {self.name}. Run `ollama pull {self.name}`, or set PRISM_SCORE_MODEL."
        )

    def _send(self, path: str, body: dict[str, Any] | None = None) -> httpx.Response:
        try:
            return self._http.request("POST" if body else "GET", path, json=body, timeout=_QUICK_SECONDS)
        except httpx.HTTPError as error:
            raise self._unreachable(error) from None

    def _read(self, shape: type[_Shape], response: httpx.Response) -> _Shape:
        if not response.is_success:
            raise ServiceDown(
                f"Ollama at {self._host} cannot serve {self.name} ({_complaint(response)}). "
                "Check OLLAMA_HOST and the server's log."
            )
        try:
            return shape.model_validate_json(response.content)
        except ValidationError:
            raise ServiceDown(f"What answers at {self._host} is not Ollama. Correct OLLAMA_HOST.") from None

    def _unreachable(self, error: httpx.HTTPError) -> ServiceDown:
        return ServiceDown(
            f"Ollama does not answer at {self._host} ({one_line(error, 100)}). "
            "Start it with `ollama serve`, or correct OLLAMA_HOST."
        )


def _complaint(response: httpx.Response) -> str:
    try:
        return f"HTTP {response.status_code}: {one_line(response.json()['error'], 200)}"
    except (ValueError, KeyError, TypeError):
        return f"HTTP {response.status_code}"


@contextmanager
def open_model(settings: Settings, name: str | None = None) -> Iterator[Model]:
    """Fails at once if the server or the model is missing."""
    url = httpx.URL(settings.ollama_host)
    timeout = httpx.Timeout(settings.prism_score_timeout_seconds, connect=_QUICK_SECONDS)
    # A proxy in the environment could not reach a server on this machine.
    is_local = url.host in ("127.0.0.1", "localhost", "::1", "0.0.0.0")
    # Loading the certificates is slow, and plain HTTP has no use for them.
    with httpx.Client(base_url=url, timeout=timeout, trust_env=not is_local, verify=url.scheme == "https") as http:
        yield Model(http, settings, name or settings.prism_score_model)
