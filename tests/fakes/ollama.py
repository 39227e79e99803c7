"""A fake Ollama, with the traps of the real one. Its model quotes the first words of whatever it is shown."""

import json
import re

from tests.fakes.server import Answer, FakeServer

MODEL = "example:1b"


def bill_in(request):
    """What the model was shown below the title."""
    found = re.fullmatch(r"<bill>\nTitle: .*\n\n((?s:.*))\n</bill>\n.*", request["messages"][-1]["content"])
    return found[1] if found else ""


def factor(quote, lean="conservative"):
    return {"quote": quote, "reason": "It is an example.", "lean": lean}


def reply(content, **fields):
    message = {"role": "assistant", "content": content if isinstance(content, str) else json.dumps(content)}
    return {"model": MODEL, "message": message, "done": True, "done_reason": "stop", "prompt_eval_count": 9} | fields


class FakeOllama(FakeServer):
    def __init__(self):
        super().__init__()
        self.digest = "a" * 64
        self.context_length = 131_072
        self.characters_per_token = 4
        #: Servers from before `truncate` drop the start of a long prompt, and answer as if nothing had happened.
        self.obeys_truncate = True
        #: Takes a request about a bill. Gives changes to the usual assessment, a whole `Answer`, or None.
        self.behave = lambda request: None

    def serve(self, hopper):
        hopper.env |= {"OLLAMA_HOST": self.url, "PRISM_SCORE_MODEL": MODEL}

    def vouch(self, hopper):
        """Every model counts as having passed its test, for which the database would need many more bills."""
        hopper.db.execute("ALTER TABLE model_tests ALTER passed SET DEFAULT true, ALTER verdict SET DEFAULT 'passed'")

    @property
    def chats(self):
        """The requests about bills."""
        requests = [json.loads(asked.body) for asked in self.asked_for("/api/chat")]
        return [request for request in requests if bill_in(request)]

    def answer(self, asked):
        if asked.path == "/api/tags":
            return {"models": [{"model": MODEL, "digest": self.digest}, {"model": "other:latest", "digest": "b" * 64}]}
        if asked.path == "/api/show":
            return {"model_info": {"general.architecture": "fake", "fake.context_length": self.context_length}}
        return self._chat(json.loads(asked.body)) if asked.path == "/api/chat" else super().answer(asked)

    def _chat(self, request):
        context = min(request["options"]["num_ctx"], self.context_length)
        tokens = int(sum(len(message["content"]) for message in request["messages"]) / self.characters_per_token)
        if tokens > context and self.obeys_truncate and request.get("truncate") is False:
            return Answer({"error": "the input length exceeds the context length"}, 400)
        changes = self.behave(request) if bill_in(request) else None
        if isinstance(changes, Answer):
            return changes
        assessment = {
            "summary": "The model's account of the bill.",
            "categories": ["Taxation", "Commerce"],
            "policy_actions": ["lowers a tax or fee"],
            "special_flags": [],
            "factors": [factor(" ".join(bill_in(request).split()[:5])[:240])],
            "score": 40,
        }
        return reply(assessment | (changes or {}), prompt_eval_count=min(tokens, context))
