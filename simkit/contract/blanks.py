"""The blanks in a sentence, such as `{seat}` and `{n coin}`."""

import re

BLANK = re.compile(r"\{(\w*)(?: ([^{}]+))?\}")


def blanks_in(text: str) -> list[str]:
    return [kind for kind, _ in BLANK.findall(text)]
