"""ScummVM with `shim.c` loaded into it, which reads and writes its memory and holds its clock."""

import os
import signal
import socket
import struct
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum
from pathlib import Path

from driver.files import HEIGHT, WIDTH
from driver.system import StepError

BUILD_ID = bytes.fromhex("08fab783d7ca5161c89a5704da4e5cfa625f5cdf")


class CopyEnded(Exception):
    """ScummVM gave up in a copy of the game; the game itself goes on."""


class Gui(IntEnum):
    """Offsets in the executable, found from the messages that each function prints."""

    RUN_COMMAND = 0x2E91560  # GUI::Debugger::parseCommand
    CONSOLE_PRINT = 0x2F3C410  # GUI::ConsoleDialog::vprintFormat
    RUN_DIALOG = 0x2E94D00  # GUI::Dialog::runModal


class Request(IntEnum):
    READ = 0
    WRITE = 1
    CALL = 2
    RUN = 3
    EVENT = 4
    OUTPUT = 5
    FORK = 6
    LEAVE = 7


class Shared(IntEnum):
    """Offsets in the shim's `shared`."""

    SETTINGS = 8  # cost of reading the clock, real time, start marker, sound file
    FRAMES = 40  # then width and height
    PALETTE = 64
    PIXELS = PALETTE + 4 * 256
    SCRATCH = PIXELS + WIDTH * HEIGHT


class Process:
    """ScummVM with the shim in it. It stands still except during `run_until`."""

    SCRATCH_BYTES = 4096

    def __init__(self, child: subprocess.Popen[bytes], channel: socket.socket, log: Path) -> None:
        self.child = child
        self.channel = channel
        self.replies = channel.makefile("rb")
        self.log = log
        self.base, self.shared, console_print, skip_dialog = struct.unpack("<4Q", self.receive())
        self.redirect(Gui.CONSOLE_PRINT, console_print)
        self.redirect(Gui.RUN_DIALOG, skip_dialog)

    def last_words(self) -> str:
        lines = self.log.read_text("cp437").splitlines()
        noise = ("shim:", "Debugger started", "Type 'help'", "ALSA lib")
        return "\n".join([line for line in lines if line and not line.startswith(noise)][-3:])

    def receive(self) -> bytes:
        try:
            header = self.replies.read(8)
        except ConnectionError:
            header = b""
        if not header:
            status = self.child.wait()
            if status == 0:
                raise StepError("the game has quit")
            cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
            raise StepError(
                f"ScummVM ended ({cause}); scummvm.log closes with:\n{self.last_words()}"
            )
        (size,) = struct.unpack("<q", header)
        if size < 0:
            raise CopyEnded
        return self.replies.read(size)

    def request(self, kind: Request, *words: int, payload: bytes = b"") -> bytes:
        self.channel.sendall(struct.pack("<9Q", kind, *words, *[0] * (8 - len(words))) + payload)
        return self.receive()

    def read(self, address: int, size: int) -> bytes:
        return self.request(Request.READ, address, size)

    def unpack(self, layout: str, address: int) -> tuple[int, ...]:
        return struct.unpack(layout, self.read(address, struct.calcsize(layout)))

    def follow(self, address: int, *members: int) -> int:
        """The pointer at an address, then each member's pointer in what that leads to."""
        for offset in (0, *members):
            (address,) = self.unpack("<Q", address + offset)
        return address

    def write(self, address: int, data: bytes) -> None:
        self.request(Request.WRITE, address, len(data), payload=data)

    def lend(self, text: str | Path) -> int:
        """The address of a text, which lasts until the next one."""
        data = os.fsencode(text) + b"\0"
        if len(data) > self.SCRATCH_BYTES:
            raise StepError("the command is too long")
        self.write(self.shared + Shared.SCRATCH, data)
        return int(self.shared + Shared.SCRATCH)

    def call(self, function: int, *arguments: int) -> int:
        return int.from_bytes(
            self.request(Request.CALL, self.base + function, *arguments), "little"
        )

    def redirect(self, function: Gui, replacement: int) -> None:
        load_rax, jump_rax = b"\x48\xb8", b"\xff\xe0"
        self.write(self.base + function, load_rax + struct.pack("<Q", replacement) + jump_rax)

    def run_until(self, microseconds: int) -> int:
        return int.from_bytes(self.request(Request.RUN, microseconds), "little")

    def send_event(self, event: bytes) -> None:
        self.request(Request.EVENT, *struct.unpack("<7Q", event.ljust(56, b"\0")))

    def print_to(self, file: Path) -> None:
        self.lend(file)
        self.request(Request.OUTPUT)

    @contextmanager
    def copy(self) -> Iterator[None]:
        """In the block, requests go to a copy of the process, which is then thrown away."""
        self.request(Request.FORK)
        yield
        with suppress(CopyEnded):
            self.request(Request.LEAVE)
