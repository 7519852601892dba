"""Write CSV or TSV in slices, which threads prepare while earlier ones go to the disk."""

import codecs
import io
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import IO, Literal, NamedTuple

import numpy as np
import polars as pl

from rhograph._engine.threads import thread_count
from rhograph._words import counted, printable, quoted

ROWS_AT_ONCE = 1 << 16
_FORMULA_BYTES = b"=+-@\t\r"
_FORMULA_START = r"^(\s*[=+\-@]|[\t\r])"
_HARMLESS = r"^\s*([+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]+)?%?|-)?\s*$"


class Piece(NamedTuple):
    text: bytes
    formulas: pl.Series


class TextWriter:
    def __init__(self, stream: IO[bytes], suffix: str, escape_formulas: bool) -> None:
        self.stream, self.escape_formulas, self.is_terminal = stream, escape_formulas, stream.isatty()
        self.separator = "\t" if suffix == ".tsv" else ","
        self.may_mark = suffix == ".csv" and stream.seekable()
        self.has_quoted = False

    def write(
        self, names: list[str], cells: Callable[[slice], list[pl.Series]], rows: int, advance: Callable[[float], object]
    ) -> list[str]:
        """Returns the warnings."""
        formulas, example, share = 0, "", 1 / (2 + rows // ROWS_AT_ONCE)
        for done, (text, found) in enumerate(self._pieces(names, cells, rows)):
            if self.may_mark and not text.isascii():  # start again, after the mark by which Excel knows UTF-8
                self.may_mark = False
                self.stream.seek(0)
                self.stream.write(codecs.BOM_UTF8)
                advance(-done * share)
                return self.write(names, cells, rows, advance)
            self.stream.write(text)
            advance(share)
            formulas, example = formulas + len(found), example or next(iter(found), "")
        if not formulas or self.escape_formulas:
            return []
        return [
            f"Warning: a spreadsheet would run {counted(formulas, 'cell')} as a formula, such as {quoted(example)}; "
            "use --escape-formulas, or write .xlsx."
        ]

    def _pieces(self, names: list[str], cells: Callable[[slice], list[pl.Series]], rows: int) -> Iterator[Piece]:
        yield self._piece([pl.Series([name or None], dtype=pl.String) for name in names])
        threads, pending = min(thread_count(rows), 8), deque[Future[Piece]]()
        with ThreadPoolExecutor(threads) as pool:
            for start in range(0, rows, ROWS_AT_ONCE):
                pending.append(pool.submit(lambda part: self._piece(cells(part)), slice(start, start + ROWS_AT_ONCE)))
                if len(pending) > threads:
                    yield pending.popleft().result()
            yield from (piece.result() for piece in pending)

    def _piece(self, columns: list[pl.Series]) -> Piece:
        text, formulas = self._text(columns), pl.Series(dtype=pl.String)
        for i, column in enumerate(columns if any(byte in text for byte in _FORMULA_BYTES) else []):
            if column.dtype == pl.String and (starts := column.str.contains(_FORMULA_START)).any():
                runs = (starts & ~column.str.contains(_HARMLESS)).fill_null(False)
                formulas.append(column.filter(runs))
                columns[i] = ("'" + column).zip_with(runs, column)
        return Piece(self._text(columns) if self.escape_formulas and len(formulas) else text, formulas)

    def _text(self, columns: list[pl.Series]) -> bytes:
        if self.is_terminal:
            columns = [
                pl.Series([cell and printable(cell) for cell in column], dtype=pl.String)
                if column.dtype == pl.String
                else column
                for column in columns
            ]
        frame = pl.DataFrame({str(i): column for i, column in enumerate(columns)})
        if not self.has_quoted:  # checking the finished text costs far less than checking each cell
            text = self._csv(frame, "never")
            letters = np.frombuffer(text, np.uint8)
            counts = [np.count_nonzero(letters == ord(each)) for each in (self.separator, "\n")]
            if counts == [frame.height * (frame.width - 1), frame.height] and b'"' not in text and b"\r" not in text:
                return text
            self.has_quoted = True
        return self._csv(frame.with_columns(pl.col(pl.String).replace("", None)), "necessary")

    def _csv(self, frame: pl.DataFrame, quotes: Literal["never", "necessary"]) -> bytes:
        buffer = io.BytesIO()
        frame.write_csv(
            buffer, include_header=False, separator=self.separator, quote_style=quotes, batch_size=ROWS_AT_ONCE
        )
        return buffer.getvalue()
