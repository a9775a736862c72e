"""A number with its noun. It imports nothing, so that every layer can use it."""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
