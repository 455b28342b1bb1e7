"""A private X server, and the picture on it."""

import mmap
import os
import select
import struct
from contextlib import ExitStack
from pathlib import Path

from driver.files import png
from driver.system import StepError, child

WIDTH, HEIGHT = 640, 480


def start_display(stack: ExitStack, xvfb: str, scratch: Path, patience: float) -> str:
    """Start Xvfb on a free display, with its screen mapped to a file in `scratch`."""
    reader, writer = os.pipe()
    argv = [xvfb, "-displayfd", str(writer), "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    argv += ["-fbdir", str(scratch), "-nolisten", "tcp", "-noreset", "-nocursor", "-r"]
    log = stack.enter_context((scratch / "xvfb.log").open("wb"))
    stack.enter_context(child(argv, pass_fds=[writer], stdout=log, stderr=log))
    os.close(writer)
    with os.fdopen(reader) as pipe:
        number = pipe.readline().strip() if select.select([pipe], [], [], patience)[0] else ""
    if not number:
        raise StepError(f"Xvfb did not start: {(scratch / 'xvfb.log').read_text()}")
    return f":{number}"


class Screen:
    """Xvfb's live frame buffer: an XWD header, then rows of blue, green, red, unused."""

    MARK = 0x5A
    """Put in the unused byte of the last pixel; drawing a frame wipes it."""

    def __init__(self, file: Path) -> None:
        with file.open("r+b") as handle:
            self._memory = mmap.mmap(handle.fileno(), 0)
        header = struct.unpack_from(">25I", self._memory)
        self._start = header[0] + 12 * header[19]
        self._end = self._start + 4 * WIDTH * HEIGHT

    def mark(self) -> None:
        self._memory[self._end - 1] = self.MARK

    def redrawn(self) -> bool:
        return bool(self._memory[self._end - 1] != self.MARK)

    def rgb(self, first_row: int = 0, rows: int = HEIGHT) -> bytearray:
        begin = self._start + 4 * WIDTH * first_row
        raw = self._memory[begin : begin + 4 * WIDTH * rows]
        pixels = bytearray(3 * WIDTH * rows)
        pixels[0::3], pixels[1::3], pixels[2::3] = raw[2::4], raw[1::4], raw[0::4]
        return pixels

    def png(self) -> bytes:
        true_colour = 2
        return png((WIDTH, HEIGHT), true_colour, bytes(self.rgb()), {})
