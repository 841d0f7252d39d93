"""Params and results in the forms that docs/protocol.md gives."""

from __future__ import annotations

import binascii
import json
import math
import sys
from collections.abc import Callable
from typing import Any

DEPTH = 32
BYTES = (bytes, bytearray, memoryview)
LISTS = (list, tuple)


def parse_argument(word: str) -> object:
    kind, _, text = word.partition(":")
    if kind == "string":
        return binascii.a2b_base64(text).decode()
    if kind == "bool":
        return text == "true"
    return int(text) if kind == "int" else float(text)


def to_value(result: object) -> dict[str, str] | None:
    result = plain(result)
    if isinstance(result, str):
        return {"type": "string", "text": result}
    if isinstance(result, bool):
        return {"type": "bool", "text": json.dumps(result)}
    if isinstance(result, int):
        return {"type": "int", "text": digits(result)}
    if isinstance(result, float):
        return {"type": "float", "text": json.dumps(result)}
    if not isinstance(result, BYTES + LISTS):
        return None
    import hashlib

    if isinstance(result, BYTES):
        content = bytes(result)
        return {"type": "bytes", "text": f"{len(content)}:{hashlib.sha256(content).hexdigest()}"}
    digest = hashlib.sha256()
    return {"type": "list", "text": f"{len(result)}:{digest.hexdigest()}"} if write(digest.update, result, 1) else None


def plain(value: Any) -> object:
    """Turns an array of the standard library, or an array or number of NumPy, into Python's own types."""
    if isinstance(value, BYTES) or not hasattr(type(value), "tolist"):
        return value
    return value.tolist()


def digits(number: int) -> str:
    """Lifts the limit on the digits of an integer only for this one."""
    limit = getattr(sys, "get_int_max_str_digits", lambda: 0)()
    if not limit:
        return str(int(number))
    sys.set_int_max_str_digits(0)
    text = str(int(number))
    sys.set_int_max_str_digits(limit)
    return text


def write(add: Callable[[bytes], None], value: object, depth: int) -> bool:
    """Says whether the value could be written."""
    value = plain(value)
    if isinstance(value, LISTS):
        add(b"[")
        written = depth <= DEPTH and all(write(add, element, depth + 1) for element in value)
        add(b"]")
        return written
    if isinstance(value, float) and not value.is_integer():
        import array

        value = array.array("f", [value])[0]
    if isinstance(value, (str, *BYTES)):
        content = value.encode(errors="surrogatepass") if isinstance(value, str) else bytes(value)
        add(b"s%d:%b" % (len(content), content))
    elif value is None:
        add(b"n;")
    elif isinstance(value, bool):
        add(b"b%d;" % value)
    elif isinstance(value, int) or (isinstance(value, float) and value.is_integer() and abs(value) < 2**53):
        add(f"i{digits(int(value))};".encode())
    elif isinstance(value, float):
        import struct

        add(b"f7ff8000000000000;" if math.isnan(value) else f"f{struct.pack('>d', value).hex()};".encode())
    else:
        return False
    return True
