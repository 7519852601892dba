"""Read FILE, and decide once what it is."""

import io
import os
import re
import select
import sys

import numpy as np

from rhograph._cli.console import tell
from rhograph._encodings import evident_encoding
from rhograph._engine import arguments
from rhograph._engine.arrays import Array
from rhograph._words import number, short
from rhograph.errors import InputError

FORMATS = ("contest", "csv", "xlsx", "parquet", "npy")
_TABLE_SUFFIXES = {".csv": "csv", ".tsv": "csv", ".dmp": "csv", ".xlsx": "xlsx", ".parquet": "parquet"}
_MAGIC = {b"PK\x03\x04": "xlsx", b"\xd0\xcf\x11\xe0": "xlsx", b"PAR1": "parquet"}
_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]*)?([eE^][+-]?[0-9]+)?")


def read_bytes(file: str, awaited: str) -> bytes:
    if file != "-":
        with open(file, "rb") as stream:
            return stream.read()
    if sys.stdin is None:
        raise InputError("standard input is closed; name a FILE")
    if sys.stdin.isatty():
        tell(f"Waiting for {awaited}. Type or paste it and press Ctrl-D, or press Ctrl-C and name a FILE.")
        # A signal that comes just before a blocking read goes unnoticed, so wait in short steps.
        while not select.select([sys.stdin], [], [], 0.2)[0]:
            pass
    return sys.stdin.buffer.read()


def is_named_as_table(file: str) -> bool:
    return os.path.splitext(file)[1].lower() in _TABLE_SUFFIXES


def detect(file: str, data: bytes, names_columns: bool, commas_make_a_table: bool) -> str:
    suffix = os.path.splitext(file)[1].lower()
    if suffix in _TABLE_SUFFIXES:
        return _TABLE_SUFFIXES[suffix]
    if not names_columns:
        if suffix == ".npy":
            return "npy"
        if _starts_with_numbers(data, commas_make_a_table):
            return "contest"
    if data.startswith(b"\x93NUMPY"):
        raise InputError("this is a NumPy array, which has no columns; read it with --format npy")
    return _MAGIC.get(data[:4], "csv")


def _starts_with_numbers(data: bytes, commas_make_a_table: bool) -> bool:
    encoding = evident_encoding(data)
    text = data[: 1 << 16].decode(encoding or "utf-8", "ignore" if encoding else "surrogateescape")
    text = text.replace("\udca0", " ").lstrip("\ufeff").lstrip()  # a no-break space in Windows-1252
    line = re.split("[\r\n]", text, maxsplit=1)[0]
    tokens = re.findall(r"[^\s,;\u200b\x1a]+", line)[:1000]
    return all(map(_NUMBER.fullmatch, tokens)) and not (commas_make_a_table and re.search("[,;]", line))


def read_array(data: bytes) -> Array:
    """The pointers in a .npy file. Its header is not trusted with an allocation, and pickles are never loaded."""
    stream, npy = io.BytesIO(data), np.lib.format
    try:
        read_header = npy.read_array_header_1_0 if npy.read_magic(stream) == (1, 0) else npy.read_array_header_2_0
        shape, _, dtype = read_header(stream)
    except Exception as error:  # the header is Python source, and fails in as many ways
        raise InputError(f"not a readable .npy file ({short(str(error), 80)}); write it with numpy.save") from None
    if len(shape) != 1 or dtype.kind not in "iuf":
        raise InputError(f"the array has shape {shape} and type {dtype}, but must be one-dimensional, of integers")
    if shape[0] * dtype.itemsize != len(data) - stream.tell():
        found = (len(data) - stream.tell()) // dtype.itemsize
        raise InputError(f"the .npy header promises {number(shape[0])} pointers, but the file holds {number(found)}")
    return arguments.pointers(np.frombuffer(data, dtype, offset=stream.tell()), "array")
