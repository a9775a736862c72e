from pathlib import Path

import pytest

SOUND = Path(__file__).with_name("sound_game.py").read_text()


@pytest.fixture
def game_with(write):
    """Writes the sound game as game.py, with each (old, new) pair of texts replaced."""

    def write_game(*edits):
        text = SOUND
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert text.count(old) == 1, old
            text = text.replace(old, new)
        return write("game.py", text)

    return write_game
