"""JSON: an array of records, or a record on each line."""

import decimal
import json
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

import polars as pl

from rhograph._messages.words import quoted, some
from rhograph._tables.cells import as_text, cell_text
from rhograph._tables.formats import Source, Target, text
from rhograph._tables.guessing import header
from rhograph._tables.result import Result, distinct_names
from rhograph._tables.table import Table, column_of
from rhograph.errors import InputError

_SHAPE = 'a table is a list of records, as in [{"id": 2, "parent": 1}]'


def _number(spelling: str) -> float | decimal.Decimal:
    """A float, unless that would lose digits."""
    value = float(spelling)
    is_short = len(spelling) < 16 and "e" not in spelling.lower()
    if is_short or decimal.Decimal(repr(value)) == decimal.Decimal(spelling):
        return value
    return decimal.Decimal(spelling)


def _record(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        keys = sorted(key for key, _ in pairs)
        twice = next(key for key, following in pairwise(keys) if key == following)
        raise ValueError(f"a record has the key {quoted(twice)} twice")
    return record


_DECODER = json.JSONDecoder(parse_float=_number, object_pairs_hook=_record)


def _parse(document: str, line: int | None = None) -> Any:
    try:
        return _DECODER.decode(document)
    except json.JSONDecodeError as error:
        raise InputError(f"line {line or error.lineno}, character {error.colno}: not JSON ({error.msg})") from None
    except (ValueError, ArithmeticError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else str(error).partition(";")[0]
        raise InputError(f"{f'line {line}' if line else 'this'} is not readable JSON: {cause}") from None


def read_array(source: Source) -> Table:
    document = text.decoded(source).decode()
    first_line = document.lstrip().partition("\n")[0].strip()
    if first_line.startswith("{") and first_line.endswith("}") and first_line != document.strip():
        return _from_lines(document)  # records on lines of their own, under the wrong name
    found = _parse(document)
    if isinstance(found, dict):
        lists = [key for key, value in found.items() if isinstance(value, list) and value and type(value[0]) is dict]
        if len(lists) != 1 or lists == ["children"]:
            raise InputError(f"this JSON is one object, with the keys {some(list(found))}; {_SHAPE}")
        source.notes.append(f"Read the records under {quoted(lists[0])}.")
        found = found[lists[0]]
    if not isinstance(found, list):
        raise InputError(f"this JSON is a single value; {_SHAPE}")
    return _table(found, lambda row: f"record {row + 1}", len(document))


def read_lines(source: Source) -> Table:
    document = text.decoded(source).decode()
    if document.lstrip().partition("\n")[0].strip() == "{":  # one indented document
        return read_array(source)
    return _from_lines(document)


def _from_lines(document: str) -> Table:
    lines = document.split("\n" if "\n" in document else "\r")
    records: list[Any] = [_parse(line, number) if line.strip() else {} for number, line in enumerate(lines, 1)]
    return _table(records, lambda row: f"line {row + 1}", len(document))


def _flat(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if type(value) is dict and value:
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _table(records: list[Any], place: Callable[[int], str], size: int) -> Table:
    cells: dict[str, list[Any]] = {}
    try:
        for row, record in enumerate(records):
            if type(record) is not dict:
                raise InputError(f"{place(row)} is not an object; {_SHAPE}")
            for name, value in _flat(record):
                if name not in cells:
                    header.require_room(len(records), len(cells) + 1, size)
                    cells[name] = [None] * len(records)
                elif cells[name][row] is not None:
                    raise InputError(f"{place(row)} has two values that would both be the column {quoted(name)}")
                cells[name][row] = value
        # A null in place of an object is no column of its own.
        objects = {name[:cut] for name in cells for cut, letter in enumerate(name) if letter == "."}
        cells = {name: own for name, own in cells.items() if name not in objects or own.count(None) < len(own)}
        pl.Series(list(cells), dtype=pl.String)
        columns = [column_of(name, own) for name, own in cells.items()]
    except RecursionError:
        raise InputError("this JSON is nested too deeply") from None
    except (UnicodeError, TypeError):
        raise InputError("this JSON holds half of a surrogate pair, such as \\ud800, which is no text") from None
    return Table(columns, len(records), place)


def _dumps(cell: Any) -> str:
    """Unlike the library's, it keeps a decimal's digits, and writes no NaN, which is not JSON."""
    if isinstance(cell, list):
        return f"[{','.join(map(_dumps, cell))}]"
    if isinstance(cell, dict):
        return "{" + ",".join(f"{_dumps(str(key))}:{_dumps(value)}" for key, value in cell.items()) + "}"
    if isinstance(cell, decimal.Decimal) or (isinstance(cell, float) and cell - cell == 0):
        return str(cell)
    return json.dumps(cell if isinstance(cell, int) else cell_text(cell), ensure_ascii=False)


def _encoded(column: pl.Series, has_whole_floats: bool) -> pl.Series:
    if column.dtype.is_nested():
        return pl.Series(map(_dumps, column.to_list()), dtype=pl.String)
    if column.dtype.is_float():
        texts = as_text(column) if has_whole_floats else column.fill_nan(None).cast(pl.String)
        return texts.replace({"inf": '"inf"', "-inf": '"-inf"'}).fill_null("null")
    if column.dtype.is_numeric() or column.dtype == pl.Boolean:
        return column.cast(pl.String).fill_null("null")
    records = as_text(column).to_frame("a").to_struct().struct.json_encode()
    return records.str.strip_prefix('{"a":').str.strip_suffix("}")


def members(result: Result, names: list[str]) -> pl.Series:
    """Each row as the inside of a JSON object."""
    columns = [
        _encoded(column, is_whole)
        for column, is_whole in zip(result.own() + result.added(), result.whole_floats(), strict=True)
    ]
    for place, cells in result.mixed_cells().items():
        columns[place] = pl.Series(map(_dumps, cells), dtype=pl.String)
    parts = [pl.lit(f"{_dumps(name)}:") + column for name, column in zip(names, columns, strict=True)]
    return pl.select(pl.concat_str(parts, separator=",")).to_series()


def _pieces(result: Result, target: Target, between: str) -> Iterator[bytes]:
    names = distinct_names(result.names, "JSON", target.notes)

    def joined(piece: Result) -> bytes:
        return ("{" + members(piece, names) + "}").str.join(between).cast(pl.Binary).item()

    return filter(None, result.prepared(joined, target.advance))


def write_lines(result: Result, target: Target) -> None:
    for piece in _pieces(result, target, "\n"):
        target.stream.writelines([piece, b"\n"])


def write_array(result: Result, target: Target) -> None:
    target.stream.write(b"[")
    for i, piece in enumerate(_pieces(result, target, ",\n")):
        target.stream.writelines([b",\n" if i else b"\n", piece])
    target.stream.write(b"\n]\n")
