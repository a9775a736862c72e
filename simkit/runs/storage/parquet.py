"""A kernel's arrays as Parquet tables, and back."""

from collections.abc import Mapping, Sequence
from inspect import signature
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from simkit.contract.rulebook import Rulebook
from simkit.engine import results as fields
from simkit.engine.results import Alliance, End, Results, Trace
from simkit.engine.table import Table
from simkit.kit.moves import kind_of
from simkit.runs.storage.manifest import GameFacts

TABLES = ("games", "seats")
DETAIL_TABLES = ("moves", "detail_games", "detail_seats")

_ENDS = [end.name.lower() for end in End]
_MOST_SEATS_LOOKED_UP = 10
_IN_SEQUENCE = ("seat", "turn")  # zstd sees their repeats sooner than a dictionary would
_GLIMPSE = 4096  # rows; it does the same for a column that has one value in all of these
# Recent pyarrows end a page every 20,000 rows unless told otherwise, and each page is compressed afresh.
_LONG_PAGES = {name: 1 << 18 for name in signature(pq.write_table).parameters if name == "max_rows_per_page"}


def encode_results(results: Results, table: Table) -> dict[str, bytes]:
    game = np.arange(results.first, results.first + results.count)
    games = {"game": game, "end": _words(results.end, _ENDS), **results.game_values}
    seats = {
        **_seat_keys(game, results.players),
        "strategy": _strategies(results, table),
        "win": _wins(results),
        **{name: values.T.ravel() for name, values in results.seat_values.items()},
    }
    for name, words in table.book.groups.items():
        seats[name] = _words(seats[name], words)
    return {"games": _encode(games), "seats": _encode(seats)}


def encode_trace(trace: Trace, first: int, book: Rulebook) -> dict[str, bytes]:
    count, players, _ = trace.seats.shape
    game = np.arange(first, first + count)
    rows = trace.moves
    codes = rows[:, fields.MOVE].astype(np.int32)
    moves = {
        "game": rows[:, fields.GAME],
        "turn": rows[:, fields.TURN].astype(np.int32),
        "seat": rows[:, fields.SEAT].astype(np.int8),
        "move": _words(kind_of(codes.astype(np.int16)), book.move_names),  # type: ignore[arg-type]
        "code": codes,
        "options": rows[:, fields.OPTIONS].astype(np.int16),
        "leader": rows[:, fields.LEADER].astype(np.int8),
        "last": rows[:, fields.LAST].astype(np.int8),
    }
    if any(info.declared.purpose == "chosen" for info in book.state.fields):
        moves["at_once"] = rows[:, fields.AT_ONCE].astype(np.int8)
    by_game = [f"legal:{name}" for name in book.move_names]
    by_game += [f"legal_card:{name}" for name in book.cards_traced]
    by_game += [f"{info.name}:{label}" for info in book.tallies for label in info.declared.labels]
    by_seat = ["out_turn", "turns_taken", *(f"dealt:{name}" for name in book.card_names)]
    seats = trace.seats.reshape(count * players, -1)
    return {
        "moves": _encode(moves),
        "detail_games": _encode({"game": game, **dict(zip(by_game, trace.games.T.copy(), strict=True))}),
        "detail_seats": _encode(
            {**_seat_keys(game, players), **dict(zip(by_seat, seats.T.copy(), strict=True))}
        ),
    }


def decode(part: bytes, columns: Sequence[str] | None = None) -> pa.Table:
    return pq.ParquetFile(pa.BufferReader(part)).read(columns, use_threads=False)


def numbers_in(column: pa.ChunkedArray) -> NDArray[Any]:
    """Of whole numbers. `to_numpy` would import pandas, which a run has no other use for."""
    return np.from_dlpack(column.combine_chunks()) if len(column) else np.zeros(0, int)


def column_names(part: bytes) -> list[str]:
    return list(pq.read_schema(pa.BufferReader(part)).names)


def decode_results(parts: Mapping[str, bytes], first: int, players: int, game: GameFacts) -> Results:
    games, seats = decode(parts["games"]), decode(parts["seats"], ["win", "score", *game.seat_columns])
    by_seat = {}
    for name in seats.column_names:
        flat = (
            _codes(seats[name], game.groups[name], np.int32)
            if name in game.groups
            else seats[name].to_numpy()
        )
        by_seat[name] = flat.reshape(-1, players).T
    winners = np.zeros(len(games), np.int32)
    for seat, win in enumerate(by_seat.pop("win")):
        winners |= (win > 0).astype(np.int32) << seat
    values = {name: games[name].to_numpy() for name in games.column_names if name not in ("game", "end")}
    return Results(
        first, players, _codes(games["end"], _ENDS, np.int8), winners, values, by_seat, game.alliance
    )


def _codes(column: pa.ChunkedArray, words: Sequence[str], item: type) -> NDArray[Any]:
    stored = column.combine_chunks()
    codes: NDArray[Any] = np.array([words.index(word) for word in stored.dictionary.to_pylist()], item)
    return codes.take(stored.indices.to_numpy())


def _seat_keys(game: NDArray[Any], players: int) -> dict[str, NDArray[Any]]:
    return {"game": np.repeat(game, players), "seat": np.tile(np.arange(players, dtype=np.int8), len(game))}


def _strategies(results: Results, table: Table) -> pa.Array:
    labels = list(dict.fromkeys(player.label for player in table.lineup))
    lineup = np.array([labels.index(player.label) for player in table.lineup], np.int8)
    games = range(results.first, results.first + (table.players if table.rotate else 1))
    cycle = np.concatenate([np.roll(lineup, game % table.players if table.rotate else 0) for game in games])
    codes = np.tile(cycle, -(-results.count // len(games)))[: results.count * table.players]
    return _words(codes, labels)


def _wins(results: Results) -> NDArray[np.float64]:
    if results.alliance is not Alliance.NONE:
        return results.wins.T.ravel()
    if results.players > _MOST_SEATS_LOOKED_UP:
        return _shares(results.winners, results.players).ravel()
    return _shares(np.arange(1 << results.players), results.players).take(results.winners, axis=0).ravel()


def _shares(winners: NDArray[Any], players: int) -> NDArray[np.float64]:
    won = winners[:, None] >> np.arange(players, dtype=np.int32) & 1
    shares: NDArray[np.float64] = won / np.maximum(np.bitwise_count(winners), 1)[:, None]
    return shares


def _words(codes: NDArray[Any], words: Sequence[str]) -> pa.Array:
    return pa.DictionaryArray.from_arrays(_array(codes), _texts(words), safe=False)


def _texts(words: Sequence[str]) -> pa.Array:
    encoded = [word.encode(errors="replace") for word in words]
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    return pa.Array.from_buffers(
        pa.string(), len(words), [None, *map(pa.py_buffer, (offsets, b"".join(encoded)))]
    )


def _array(values: NDArray[Any]) -> pa.Array:
    # `pa.array` would import pandas, which a run has no other use for.
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, pa.py_buffer(values)])


def _gains_by_dictionary(name: str, values: Any) -> bool:
    if not isinstance(values, np.ndarray):
        return True
    return name not in ("game", *_IN_SEQUENCE) and bool(np.any(values[:_GLIMPSE] != values[:1]))


def _encode(columns: Mapping[str, Any]) -> bytes:
    arrays = [_array(values) if isinstance(values, np.ndarray) else values for values in columns.values()]
    schema = pa.schema(
        pa.field(name, a.type, nullable=False) for name, a in zip(columns, arrays, strict=True)
    )
    sink = pa.BufferOutputStream()
    pq.write_table(
        pa.Table.from_arrays(arrays, schema=schema),
        sink,
        compression="zstd",
        compression_level=1,
        use_dictionary=[name for name, values in columns.items() if _gains_by_dictionary(name, values)],
        column_encoding={"game": "DELTA_BINARY_PACKED"},
        write_statistics=["game"],
        write_batch_size=16_384,
        **_LONG_PAGES,
    )
    return sink.getvalue().to_pybytes()
