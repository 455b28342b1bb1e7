"""Pictures, sound and checksums."""

import hashlib
import json
import struct
import wave
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

WIDTH, HEIGHT = 320, 200
SAMPLE_RATE = 44100


def md5(data: bytes) -> str:
    return hashlib.md5(data).hexdigest()


def png(size: tuple[int, int], colour_type: int, pixels: bytes, extra: dict[bytes, bytes]) -> bytes:
    """A PNG file with 8 bits a channel. `extra` holds the chunks that precede the pixels."""
    stride = len(pixels) // size[1]
    rows = b"".join(b"\0" + pixels[y * stride : (y + 1) * stride] for y in range(size[1]))
    header = struct.pack(">2I5B", *size, 8, colour_type, 0, 0, 0)
    chunks = {b"IHDR": header, **extra, b"IDAT": zlib.compress(rows), b"IEND": b""}
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + tag + data + struct.pack(">I", zlib.crc32(tag + data))
        for tag, data in chunks.items()
    )


@dataclass(frozen=True)
class Image:
    """A byte a pixel, and 256 colours of three bytes."""

    pixels: bytes
    palette: bytes
    width: int = WIDTH
    height: int = HEIGHT
    transparent: int | None = None

    def rgb(self) -> bytes:
        result = bytearray(3 * len(self.pixels))
        for channel in range(3):
            result[channel::3] = self.pixels.translate(self.palette[channel::3])
        return bytes(result)

    def write(self, file: Path) -> None:
        indexed, extra = 3, {b"PLTE": self.palette}
        if self.transparent is not None:
            extra[b"tRNS"] = b"\xff" * self.transparent + b"\0"
        file.write_bytes(png((self.width, self.height), indexed, self.pixels, extra))


def three_of_four(data: bytes, first: int) -> bytes:
    return b"".join(data[start + first : start + first + 3] for start in range(0, len(data), 4))


def write_wav(file: Path, samples: Path) -> None:
    with wave.open(str(file), "wb") as sound:
        sound.setparams((2, 2, SAMPLE_RATE, 0, "NONE", ""))
        sound.writeframes(samples.read_bytes())


def json_tables(head: dict[str, object], tables: dict[str, dict[Any, Any]]) -> str:
    """JSON with one line to an entry."""
    parts = [f' "{name}": {json.dumps(value)}' for name, value in head.items()]
    for title, table in tables.items():
        rows = (f"\n  {json.dumps(str(name))}: {json.dumps(row)}" for name, row in table.items())
        parts.append(f' "{title}": {{{",".join(rows)}\n }}')
    return "{\n" + ",\n".join(parts) + "\n}\n"
