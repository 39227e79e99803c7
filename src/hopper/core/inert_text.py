"""Outside text made safe for a chat or a mail: it can mention nobody, and is no markup."""

import re

from hopper.core.redaction import one_line

#: No way of escaping is understood by every service, so each sign gives way to one that only looks like it.
LOOKALIKES = {"@": "＠", "<": "‹", ">": "›", "*": "∗", "`": "'", "~": "∼", "|": "¦", "](": "] (", "\\": "∖"}
#: An underscore inside a word, as in a setting's name, is no markup.
_SIGNS = re.compile("|".join([*map(re.escape, LOOKALIKES), r"(?<![^\W_])_|_(?![^\W_])"]))


def inert(text: object, limit: int = 300) -> str:
    return _SIGNS.sub(lambda sign: LOOKALIKES.get(sign[0], "＿"), one_line(text, limit))
