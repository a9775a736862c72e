"""Reading and checking `[targets]`."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from simkit.contract.rulebook import Rulebook
from simkit.errors import suggest
from simkit.scenario.axes import read_axis
from simkit.scenario.reading.written import Setting, Written, clipped, under
from simkit.scenario.target import DEFAULT_LIMITS, DEFAULT_ROLE_GAP, SHARES, Target

_LENGTHS = [f"{unit}_{name}" for unit in ("turns", "minutes") for name in ("mean", "median", "p90", "p99")]
_OF_EVERY_GAME = ["win_share", "strategy_win_share", "seat_gap", "shared", "unfinished", *_LENGTHS]
_OF_EVERY_GAME += ["nobody_wins", "rounds_mean", "score_mean", "margin", "seat_ratio"]
_OF_THE_DETAIL_SAMPLE = ["lead_changes", "comeback", "leader_wins", "real_choices", "choices_mean"]
_OF_THE_DETAIL_SAMPLE += ["early_out", "sitting_out", "dealt_edge", "move_use", "move_chosen"]
_NEEDS_RIVALS = ("seat_gap", "seat_ratio", "margin", "lead_changes", "comeback", "leader_wins")
_FIELDS = ("min", "max", "of", "players")


def metrics_of(book: Rulebook) -> dict[str, bool]:
    """Every metric that one run gives, and whether it comes from the detail sample."""
    columns = [f"{i.name}_mean" for i in (*book.game_columns, *book.seat_columns) if i.declared.averaged]
    tallies = [f"{info.name}_mean" for info in book.tallies]
    declared = ["table_wins"] * (book.game.cooperative or book.game.min_players == 1)
    declared += ["side_win"] * bool(book.sides) + ["role_win", "role_gap"] * bool(book.roles)
    of_every_game = [*_OF_EVERY_GAME, *declared, *columns, *_shares_of_columns(book)]
    metrics = dict.fromkeys(of_every_game, False) | dict.fromkeys(_OF_THE_DETAIL_SAMPLE + tallies, True)
    return {m: traced for m, traced in metrics.items() if not (book.game.cooperative and m in _NEEDS_RIVALS)}


def _shares_of_columns(book: Rulebook) -> dict[str, list[str]]:
    """What each of these metrics can be of."""
    seats, shares = book.game.max_players, {}
    for info in (*book.game_columns, *book.seat_columns):
        if names := book.names_behind(info, seats):
            by_seat = [f"{seat}:{name}" for seat in range(seats) for name in names]
            shares[f"{info.name}_share"] = by_seat if info.per_seat else list(names)
    return shares


def default_limits(book: Rulebook, players: int, roles: Sequence[str] = ()) -> dict[str, float]:
    """For a scenario that sets none. `roles` are those that it chooses."""
    limits = {metric: limit for metric, limit in DEFAULT_LIMITS.items() if metric in metrics_of(book)}
    compete = book.roles and book.roles.dealt and len(set(roles or book.role_names)) > 1
    if book.game.cooperative and (roles or players >= len(book.role_names)):
        compete = False  # they would all sit at every table
    return limits | ({"role_gap": DEFAULT_ROLE_GAP} if compete else {})


def read_targets(written: Written, book: Rulebook) -> tuple[Target, ...]:
    table, known = under("targets", written), metrics_of(book)
    everywhere = table.pop("players", None)
    by_metric: dict[str, dict[str, Setting]] = defaultdict(dict)
    for key, setting in table.items():
        metric, _, name = key.partition(".")
        if metric in _NEEDS_RIVALS and book.game.cooperative:
            raise setting.fault(f"`targets.{metric}` has no meaning in a cooperative game; try `table_wins`.")
        if metric not in known:
            raise setting.fault(
                f"`targets`: there is no metric `{clipped(metric)}`; {suggest(metric, known)}"
            )
        if not name:
            raise setting.fault(f"`targets.{metric}` needs a `min`, a `max` or both, as in {{ max = 0.02 }}.")
        if name not in _FIELDS:
            raise setting.fault(
                f"`targets.{metric}`: unknown key `{clipped(name)}`; {suggest(name, _FIELDS)}"
            )
        by_metric[metric][name] = setting
    if everywhere and not by_metric:
        for metric, limit in default_limits(book, max(_player_counts(everywhere, book))).items():
            by_metric[metric]["max"] = replace(everywhere, value=limit)
    return tuple(
        _target(metric, {**({"players": everywhere} if everywhere else {}), **fields}, book, known[metric])
        for metric, fields in by_metric.items()
    )


def _target(metric: str, fields: dict[str, Setting], book: Rulebook, traced: bool) -> Target:
    least, most = (_limit(metric, fields[name]) if name in fields else None for name in ("min", "max"))
    last = list(fields.values())[-1]
    if least is None and most is None:
        raise last.fault(f"`targets.{metric}` needs a `min`, a `max` or both.")
    if least is not None and most is not None and least > most:
        raise last.fault(
            f"`targets.{metric}` is empty: its `min` of {least:g} is above its `max` of {most:g}."
        )
    of = _of(metric, fields["of"], book) if "of" in fields else None
    players = _player_counts(fields["players"], book) if "players" in fields else ()
    if metric in _NEEDS_RIVALS and 1 in players:
        players = tuple(count for count in players if count > 1)
        if not players:
            raise last.fault(f"`targets.{metric}` needs at least two players.")
    if metric == "table_wins" and not book.game.cooperative:
        if players and 1 not in players:
            raise last.fault("`targets.table_wins` needs a cooperative game, or one player.")
        players = (1,)
    return Target(metric, least, most, of, players, traced)


def _limit(metric: str, setting: Setting) -> float:
    value: Any = setting.value
    if type(value) not in (int, float) or not -1e18 < value < 1e18:
        raise setting.must_be("a number")
    if metric in SHARES and not 0 <= value <= 1:
        raise setting.must_be("a fraction from 0 to 1, such as 0.02 for 2%")
    if metric == "seat_ratio" and value < 1:
        raise setting.must_be(
            "1 or more, such as 1.1 for a best seat that wins 1.1 times as often as the worst"
        )
    return float(value)


def subjects_of(book: Rulebook) -> dict[str, Any]:
    """What each metric can be `of`, for those that have several figures. The strategies are left out."""
    seats = [str(seat) for seat in range(book.game.max_players)]
    return {
        **dict.fromkeys(
            ["win_share", "score_mean", *(f"{info.name}_mean" for info in book.seat_columns)], seats
        ),
        **{f"{info.name}_mean": info.declared.labels for info in book.tallies},
        **dict.fromkeys(["move_use", "move_chosen"], book.move_names),
        "dealt_edge": book.card_names,
        "side_win": book.side_names,
        "role_win": book.role_names,
        **_shares_of_columns(book),
        "leader_wins": [str(tenth) for tenth in range(1, 10)],
    }


def _of(metric: str, setting: Setting, book: Rulebook) -> str:
    of, known = str(setting.value), subjects_of(book)
    if metric == "strategy_win_share" or of in known.get(metric, ()):
        return of
    if metric not in known:
        raise setting.fault(f"`targets.{metric}` is one figure, so it takes no `of`.")
    raise setting.fault(f"`{setting.key}`: there is no `{clipped(of)}`; {suggest(of, known[metric])}")


def _player_counts(setting: Setting, book: Rulebook) -> tuple[int, ...]:
    value = setting.value
    if isinstance(value, str):
        return _player_counts(replace(setting, value=read_axis(replace(setting, key="players")).values), book)
    counts = value if isinstance(value, list) else [value]
    if not counts:
        raise setting.must_be("a list of player counts, such as [2, 3, 4]")
    fewest, most = book.game.min_players, book.game.max_players
    return tuple(sorted({replace(setting, value=count).whole_number(fewest, most) for count in counts}))


def lacks_rivals(target: Target, players: int) -> bool:
    """Whether it is asked of a solo game, where it has no meaning."""
    return players == 1 and not target.players and target.metric in _NEEDS_RIVALS
