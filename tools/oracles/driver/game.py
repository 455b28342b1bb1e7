"""What is looked at in the same way in an SCI and a SCUMM game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path

from driver.files import HEIGHT, WIDTH, Image, three_of_four
from driver.process import Process, Shared
from driver.system import StepError


class Game(ABC):
    """A game in a stopped ScummVM."""

    def __init__(self, process: Process, scratch: Path, engine: int) -> None:
        self.process = process
        self.engine = process.follow(process.base + engine)
        self.capture = scratch / "capture"
        self.output = process.log

    @abstractmethod
    def run_command(self, line: str) -> None:
        """Has ScummVM's debugger run a line."""

    @abstractmethod
    def variable(self, name: str) -> int | str | None:
        """The value, or None if the game has no such variable at present."""

    @abstractmethod
    def global_names(self) -> list[str]: ...

    @abstractmethod
    def command(self, line: str) -> str:
        """The output of a command of this engine's driver, or else of the debugger."""

    @abstractmethod
    def start_trace(self, subjects: list[str]) -> None:
        """An empty list stands for the usual subjects."""

    @abstractmethod
    def stop_trace(self) -> None: ...

    def print_to(self, file: Path) -> None:
        self.output = file
        self.process.print_to(file)

    def debugger(self, line: str) -> str:
        process = self.process
        self.capture.write_bytes(b"")
        process.print_to(self.capture)
        self.run_command(line)
        process.print_to(self.output)
        text = self.capture.read_text("cp437")
        if text == "Unknown command or variable\n":
            raise StepError(f"'{line.split()[0]}' is neither a step nor a command")
        return text

    def describe(self, names: Sequence[str]) -> str:
        values = ((name, self.variable(name)) for name in names)
        return "".join(f"{name} = {'none' if seen is None else seen}\n" for name, seen in values)

    def screen(self) -> Image:
        """The last frame that was shown."""
        shared = self.process.shared
        size = self.process.unpack("<3Q", shared + Shared.FRAMES)[1:]
        if size not in ((0, 0), (WIDTH, HEIGHT)):
            raise StepError(f"the game's screen is {size[0]}x{size[1]}, not {WIDTH}x{HEIGHT}")
        palette = three_of_four(self.process.read(shared + Shared.PALETTE, 4 * 256), 0)
        return Image(self.process.read(shared + Shared.PIXELS, WIDTH * HEIGHT), palette)

    def pixel(self, x: int, y: int) -> bytes:
        (index,) = self.process.read(self.process.shared + Shared.PIXELS + y * WIDTH + x, 1)
        return self.process.read(self.process.shared + Shared.PALETTE + 4 * index, 3)
