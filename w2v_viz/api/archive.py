"""JSON and arrays in a zip. Arrays go a block at a time, straight to and from padded weights."""

import json
import lzma
import os
import zlib
from collections.abc import Callable
from tokenize import TokenError
from typing import IO, Any
from zipfile import BadZipFile, ZipFile, ZipInfo

import numpy as np
from numpy.lib import format as npy

from w2v_viz.errors import InputError

MAX_RATIO = 100  # of unpacked to packed size. `save` does not compress, and weights hardly would.
# What zipfile, json and NumPy raise on bytes that they did not write.
DAMAGE = (
    *(BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError),
    *(ValueError, TypeError, KeyError, AttributeError, OverflowError, SyntaxError, TokenError),
)

_BLOCK = 1 << 19  # bytes

Tell = Callable[[int], object]  # is given the number of values in each block


def write_json(archive: ZipFile, name: str, value: Any) -> None:
    archive.writestr(_member(name), json.dumps(value))


def write_array(archive: ZipFile, name: str, array: np.ndarray, tell: Tell) -> None:
    stored = array.dtype.newbyteorder("<")
    with archive.open(_member(f"{name}.npy"), "w", force_zip64=True) as file:
        header = {"descr": stored.str, "fortran_order": False, "shape": array.shape}
        npy.write_array_header_1_0(file, header)
        for block in _blocks(array):
            file.write(np.ascontiguousarray(block, stored).data)
            tell(block.size)


class Archive(ZipFile):
    """A zip to read, whose contents are checked against their checksums and what is expected."""

    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file)
        declared = sum(member.file_size for member in self.infolist())
        if declared > MAX_RATIO * (size := file.seek(0, os.SEEK_END)):
            raise InputError(f"it has {size:,} bytes, but declares {declared:,}")

    def json(self, name: str, kind: type) -> Any:
        with self.open(name) as file:
            value = json.loads(file.read(self.getinfo(name).file_size))
        if not isinstance(value, kind):
            raise InputError(f"{name} holds no {kind.__name__}")
        return value

    def fill(self, name: str, array: np.ndarray, tell: Tell = lambda _: None) -> np.ndarray:
        """Read an array into `array`, whose shape and type it must have."""
        stored = array.dtype.newbyteorder("<")
        with self.open(f"{name}.npy") as file:
            npy.read_magic(file)
            shape, by_column, dtype = npy.read_array_header_1_0(file)
            if (shape, by_column, dtype) != (array.shape, False, stored):
                raise InputError(f"{name} is {dtype} {shape}, not {stored} {array.shape} by rows")
            for block in _blocks(array):
                block[:] = np.frombuffer(file.read(block.nbytes), stored).reshape(block.shape)
                tell(block.size)
            if file.read(1):  # the checksum is compared only at the end
                raise InputError(f"{name} is longer than its shape")
        return array


def _member(name: str) -> ZipInfo:
    """An entry with a fixed date, so that the same model always gives the same bytes."""
    member = ZipInfo(name)
    member.external_attr = 0o644 << 16
    return member


def _blocks(array: np.ndarray) -> list[np.ndarray]:
    return np.array_split(array, array.nbytes // _BLOCK + 1)
