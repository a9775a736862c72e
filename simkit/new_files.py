"""Writing a file for a user, never over one of theirs."""

from pathlib import Path

from simkit.errors import InputError
from simkit.held_files import remove_file


def write_new(file: Path, data: bytes, if_taken: str = "choose another name") -> None:
    """The file is written whole or not at all."""
    try:
        stream = file.open("xb")
        try:
            with stream:
                stream.write(data)
        except BaseException:
            remove_file(file)
            raise
    except FileExistsError:
        raise InputError(f"{file} exists already; {if_taken}.") from None
    except (OSError, ValueError) as fault:
        raise InputError(f"{file} cannot be written: {getattr(fault, 'strerror', fault)}.") from None
