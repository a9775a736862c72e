"""Who gets which role, faction or deck."""

from simkit.contract.rulebook import Rulebook
from simkit.errors import DealError, suggest
from simkit.loading.names import name_meant
from simkit.scenario.reading.written import Setting, quoted

DEALT = "dealt"


def read_roles(setting: Setting, book: Rulebook, players: int) -> tuple[str, ...]:
    """One for each seat, or none where they are dealt."""
    typed = [name.strip() for text in setting.texts() for name in text.split(",")]
    if not typed or (typed == [DEALT] and DEALT not in book.role_names):
        return ()
    if not (book.roles and book.roles.dealt):
        why = "hands out its roles by its own rules" if book.roles else "has no roles"
        raise setting.fault(f"`roles` cannot be chosen: {book.title} {why}.")
    roles = []
    for name in typed:
        if not (role := name_meant(name, book.role_names)):
            raise setting.fault(
                f"`roles`: {book.title} has no role {quoted(name)}; {suggest(name, book.role_names)}"
            )
        roles.append(role)
    if len(roles) not in (1, players):
        raise DealError(
            f"{setting.origin}: `roles` names {len(roles)}, but there are {players} players; "
            "give one for all or one for each seat."
        )
    return tuple(roles) * (players // len(roles))
