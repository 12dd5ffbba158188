"""Decodes the tile numbers of a layer or a chunk, in every encoding and compression."""

import binascii
import sys
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from periple_plugins.editor_maps.records import Record

_CSV_BLOCK = 2**16  # characters parsed at once: the work arrays then stay in the cache
_SPACES = b" \t\r\n"
_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS
_NOT_NUMBERS = "holds something other than tile numbers"
_CUT_OFF = "is cut off"


class _DataError(Exception):
    """Completes the sentence "The data of this layer ..."."""


def decode(layer: Record, part: Record, width: int, height: int) -> NDArray[np.uint32]:
    """The (height, width) numbers of `part`, which is `layer` itself or one of its chunks."""
    count = width * height
    # The text is the bulk of the file, and is not needed again.
    data = part.data.pop("data", None)
    encoding = layer.text("encoding").strip().lower()
    try:
        if isinstance(data, list):
            cells = _from_list(data)
        elif not isinstance(data, str):
            raise _DataError("is missing")
        elif encoding == "base64":
            cells = _from_base64(data, layer.text("compression").strip().lower(), count)
        elif encoding in ("csv", ""):
            cells = _from_csv(data)
        else:
            raise _DataError(f'has the unknown encoding "{encoding}"')
        if cells.size < count:
            raise _DataError(f"{_CUT_OFF}: it has {cells.size:,} of its {width}×{height} cells")
        if cells.size > count:
            raise _DataError(f"has more than its {width}×{height} cells")
    except _DataError as fault:
        cause = f'The data of layer "{layer.text("name")}" {fault}.'
        raise part.error(cause, "Save the map again from Tiled.") from None
    return cells.reshape(height, width)


def _from_list(data: list[object]) -> NDArray[np.uint32]:
    types = set(map(type, data))
    if float in types:  # some scripts write every number as 1.0
        data = [int(n) if isinstance(n, float) and n.is_integer() else n for n in data]
        types = set(map(type, data))
    if not types <= {int}:
        raise _DataError(_NOT_NUMBERS)
    try:
        return np.array(data, dtype=np.uint32)
    except OverflowError:
        raise _DataError(_NOT_NUMBERS) from None


def _from_base64(text: str, compression: str, count: int) -> NDArray[np.uint32]:
    try:
        raw = binascii.a2b_base64(text.encode().translate(None, _SPACES), strict_mode=True)
    except ValueError:
        raise _DataError("is cut off, or is not base64") from None
    if compression:
        raw = _inflate(raw, compression, 4 * count)
    return np.frombuffer(raw, dtype="<u4", count=len(raw) // 4)


def _zstd() -> tuple[Any, type[Exception]]:
    """Imported on demand, since Python for Android is built without it."""
    try:
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            from backports import zstd
    except ImportError:
        raise _DataError("uses zstd, which this Python lacks: save it with zlib") from None
    return zstd.ZstdDecompressor(), zstd.ZstdError


def _inflate(packed: bytes, compression: str, size: int) -> bytes:
    """Unpack one cell more than expected at most, so that a small file cannot fill the memory."""
    if compression not in ("zlib", "gzip", "zstd"):
        raise _DataError(f'has the unknown compression "{compression}"')
    stream, damage = (
        _zstd() if compression == "zstd" else (zlib.decompressobj(_ZLIB_OR_GZIP), zlib.error)
    )
    try:
        raw: bytes = stream.decompress(packed, size + 4)
    except damage:
        raise _DataError(f"is damaged: it does not unpack as {compression}") from None
    if len(raw) <= size and not stream.eof:
        raise _DataError(_CUT_OFF)
    return raw


def _from_csv(text: str) -> NDArray[np.uint32]:
    blocks = [np.zeros(0, dtype=np.uint32)]
    start = 0
    while start < len(text):
        end = text.find(",", start + _CSV_BLOCK) + 1 or len(text)
        spaced = text[start:end].encode("ascii", "replace")
        block = spaced.translate(None, _SPACES)
        # Without its spaces, "1 1" would be read as 11.
        if _count_numbers(spaced) != _count_numbers(block):
            raise _DataError("has tile numbers with no comma between them")
        if block:
            blocks.append(_parse_numbers(block if block.endswith(b",") else block + b","))
        start = end
    return np.concatenate(blocks)


def _count_numbers(block: bytes) -> int:
    is_digit = np.frombuffer(block + b",", dtype=np.uint8) >= ord("0")
    return int(np.count_nonzero(is_digit[:-1] > is_digit[1:]))


def _parse_numbers(block: bytes) -> NDArray[np.uint32]:
    """Parse numbers that each end with a comma, one decimal place of all of them at a time."""
    codes = np.frombuffer(block, dtype=np.uint8)
    digits = codes - np.uint8(ord("0"))
    last = np.flatnonzero(digits > 9) - 1
    digit = digits.take(last)
    if last.size != np.count_nonzero(codes == ord(",")) or digit.max() > 9:
        raise _DataError(_NOT_NUMBERS)
    numbers = digit.astype(np.int64)
    going = np.ones(last.size, dtype=np.bool_)
    for power in range(1, 11):
        last -= 1
        # Stepping back from the first number wraps round to the block's closing comma.
        digit = digits.take(last, mode="wrap")
        going &= digit <= 9
        if not going.any():
            break
        numbers += (digit * going) * np.int64(10**power)
    if going.any() or numbers.max() > 0xFFFF_FFFF:
        raise _DataError(_NOT_NUMBERS)
    return numbers.astype(np.uint32)
