"""What the watchdog says about the repair queues."""

from unittest.mock import patch

from hopper.audit import watchdog
from hopper.core.settings import load_settings


def alerts(hopper):
    posted = []
    with patch.dict("os.environ", hopper.env):
        watchdog.raise_alerts(load_settings(), lambda subject, lines: not posted.append((subject, lines)))
    return [(subject.partition(":")[0], lines) for subject, lines in posted if " wait" in subject]
