"""The replies that a run keeps for its retries."""

from hopper.core import clock
from hopper.core.errors import FetchError
from hopper.sourcekit.steps import Request, Response
from hopper.tasks.run_replies import RunReplies


def test_a_run_asks_again_only_for_what_failed_and_the_next_run_for_everything(tmp_path):
    asked = []

    def fetch(requests):
        asked.append(url := requests[0].url)
        return [FetchError("Down.") if url == "bad" else Response(url, 200, clock.now(), body=b"%d" % len(asked))]

    def bodies(replies, *urls, origin="one"):
        answers = (replies.fetch(origin, fetch, [Request("api", url)])[0] for url in urls)
        return [getattr(answer, "body", None) for answer in answers]

    run = RunReplies(tmp_path)
    assert bodies(run, "a", "b", "a", "bad", "c", "bad", "b", "c") == [b"1", b"2", b"1", None, b"4", None, b"2", b"4"]
    assert bodies(run, "a", origin="other") + bodies(RunReplies(tmp_path), "a") == [b"6", b"7"]
    assert list(tmp_path.iterdir()) == []
