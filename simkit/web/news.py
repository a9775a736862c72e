"""What the server tells the page, as server-sent events. One tab listens at a time."""

import asyncio
import json
from collections.abc import AsyncIterator
from typing import Any


class News:
    """Only the latest on each topic is kept, so a slow page skips what is out of date."""

    def __init__(self) -> None:
        self.latest: dict[str, Any] = {}
        self.tab: str | None = None
        self._changed, self._closed = asyncio.Event(), False

    def tell(self, topic: str, news: Any) -> None:
        self.latest[topic] = news
        self._wake()

    def close(self) -> None:
        self._closed = True
        self._wake()

    async def stream(self, tab: str) -> AsyncIterator[str]:
        """It takes over from any other tab."""
        self.tab, sent = tab, dict[str, Any]()
        self._wake()
        while not self._closed and self.tab == tab:
            changed = self._changed
            if fresh := {t: news for t, news in self.latest.items() if t not in sent or sent[t] is not news}:
                sent |= fresh
                yield _event(fresh)
            await changed.wait()
        yield _event({"ended": "stopped" if self._closed else "elsewhere"})

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()


def _event(topics: dict[str, Any]) -> str:
    return f"data: {json.dumps(topics)}\n\n"
