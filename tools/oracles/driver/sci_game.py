"""Looks into the SCI engine."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from driver.files import HEIGHT, WIDTH, Image, three_of_four
from driver.game import Game
from driver.process import Gui, Process
from driver.sci_layout import CEL_SIZE, LOOP_SIZE, RESOURCE_TYPES, VERSIONS, At, Member
from driver.steps import signed
from driver.system import StepError, UsageError

EGA = bytes.fromhex(
    "000000 0000aa 00aa00 00aaaa aa0000 aa00aa aa5500 aaaaaa"
    "555555 5555ff 55ff55 55ffff ff5555 ff55ff ffff55 ffffff"
)


@dataclass(frozen=True)
class Variable:
    holder: int | str  # a global's number, or a key of SciGame.TELLTALES
    property: str | None


def parse_variable(text: str) -> Variable:
    match = re.fullmatch(r"(?:global(\d+)|(room|ego(?=\.)))(?:\.([\w-]+))?", text)
    if match is None:
        raise ValueError(f"'{text}' is not a variable (see --help)")
    return (
        Variable(match[2], match[3] or "number") if match[2] else Variable(int(match[1]), match[3])
    )


class SciGame(Game):
    TELLTALES: ClassVar = {
        "room": {"number", "picture", "north"},
        "ego": {"x", "y", "edgeHit"},
    }

    def __init__(self, process: Process, scratch: Path) -> None:
        super().__init__(process, scratch, At.ENGINE)
        self.holders: dict[str, int] = {}

    def part(self, *members: Member) -> int:
        return self.process.follow(self.engine + members[0], *members[1:])

    def run_command(self, line: str) -> None:
        process = self.process
        process.call(Gui.RUN_COMMAND, self.part(Member.CONSOLE), process.lend(line))
        # Commands that draw assume an open console, and show its layer again when done.
        system = process.follow(process.base + At.SYSTEM)
        process.call(process.follow(system, Member.SYSTEM_HIDE_OVERLAY) - process.base, system)

    def command(self, line: str) -> str:
        match line.split():
            case ["said", *words] if "&" in words:
                split = words.index("&")
                return self.said(" ".join(words[:split]), " ".join(words[split + 1 :]))
        return self.debugger(line)

    def said(self, sentence: str, spec: str) -> str:
        """ScummVM's command takes word groups as hexadecimal numbers; look words up for it."""

        def group(token: str) -> str:
            if not token.isalpha():
                return "0xfff" if token == "*" else token
            if found := re.search(r"Group\[(\w+)\]", self.debugger(f"parse {token}")):
                return f"0x{found[1]}"
            raise StepError(f"the game does not know the word '{token}'")

        tokens = re.findall(r"!\*|\w+|\S", spec)
        return self.debugger(f"said {sentence} & {' '.join(map(group, tokens))}")

    def start_trace(self, subjects: list[str]) -> None:
        for name in subjects or ["*"]:
            if "No kernel function" in self.debugger(f"bp_kernel {name} log"):
                raise StepError(f"no kernel function is called {name}; 'functions' lists them")

    def stop_trace(self) -> None:
        self.debugger("bp_del *")

    def global_names(self) -> list[str]:
        return [f"global{index}" for index in range(self.global_count())]

    def version(self) -> str:
        number = self.process.call(At.VERSION) & 0xFF
        if number >= len(VERSIONS):
            raise UsageError("this game is newer than SCI1.1")
        return VERSIONS[number]

    def global_count(self) -> int:
        return self.process.unpack("<i", self.part(Member.STATE) + Member.STATE_GLOBAL_COUNT)[0]

    def global_value(self, index: int) -> tuple[int, ...]:
        """A segment, which is 0 for a number, and an offset."""
        return self.process.unpack("<2H", self.part(Member.STATE, Member.STATE_GLOBALS) + 4 * index)

    def properties(self, index: int) -> dict[str, tuple[int, ...]]:
        segment, offset = self.global_value(index)
        listing = self.debugger(f"vo {segment:x}:{offset:x}") if segment else ""
        rows = re.findall(r"\] (\S+) = (\w{4}):(\w{4})", listing)
        return {name: (int(segment, 16), int(offset, 16)) for name, segment, offset in rows}

    def global_for(self, holder: str) -> int | None:
        """The first global that is seen to hold a room, or an ego."""
        if holder not in self.holders:
            for index in range(self.global_count()):
                if self.TELLTALES[holder] <= self.properties(index).keys():
                    self.holders[holder] = index
                    break
        return self.holders.get(holder)

    def variable(self, name: str) -> int | str | None:
        """A number, 'pointer', or None if there is no such variable at present."""
        wanted = parse_variable(name)
        index = self.global_for(wanted.holder) if isinstance(wanted.holder, str) else wanted.holder
        if index is None or index >= self.global_count():
            return None
        found = (
            self.properties(index).get(wanted.property)
            if wanted.property
            else self.global_value(index)
        )
        return None if found is None else "pointer" if found[0] else signed(found[1])

    def palette(self) -> bytes:
        """The engine's colours, before any fade."""
        return three_of_four(
            self.process.read(self.part(Member.PALETTE) + Member.PALETTE_COLOURS, 1024), 1
        )

    def maps(self) -> dict[str, Image]:
        addresses = self.process.unpack("<3Q", self.part(Member.SCREEN) + Member.SCREEN_MAPS)
        palettes = {"visual": self.palette(), "priority": EGA * 16, "control": EGA * 16}
        return {
            name: Image(self.process.read(address, WIDTH * HEIGHT), palette)
            for (name, palette), address in zip(palettes.items(), addresses, strict=True)
        }

    def picture_top(self) -> int:
        window = self.part(Member.PORTS, Member.PORTS_PICTURE_WINDOW)
        return self.process.unpack("<h", window + Member.WINDOW_TOP)[0]

    def numbers(self, kind: str) -> list[int]:
        listing = self.debugger(f"list {kind}")
        return sorted(
            {int(number) for number in re.findall(r"(?<!\S)\d+(?!\S)", listing.replace(",", " "))}
        )

    def resource(self, kind: str, number: int) -> bytes | None:
        name = number << 32 | RESOURCE_TYPES.index(kind)
        found = self.process.call(At.FIND_RESOURCE, self.part(Member.RESOURCES), name, 0, 0)
        return self.process.read(*self.process.unpack("<QI", found)) if found else None

    def draw_picture(self, number: int) -> None:
        no_transition = 100
        self.process.call(
            At.DRAW_PICTURE, self.part(Member.PAINTER), number, no_transition, 0, 0, 0, 0
        )

    def cels(self, number: int) -> list[list[Image]]:
        process = self.process
        view = process.call(At.GET_VIEW, self.part(Member.VIEW_CACHE), number)
        loop_count, loops = process.unpack("<IQ", view + Member.VIEW_LOOPS)
        own_colours = process.read(view + Member.VIEW_COLOURS, 1024)
        palette, result = bytearray(self.palette()), []
        for index in range(256) if any(process.read(view + Member.VIEW_HAS_COLOURS, 1)) else ():
            used, *rgb = own_colours[4 * index : 4 * index + 4]
            if used:
                palette[3 * index : 3 * index + 3] = rgb
        for loop in range(loop_count):
            cel_count, cels = process.unpack("<12xIQ", loops + LOOP_SIZE * loop)
            images = []
            for cel in range(cel_count):
                width, height, transparent = process.unpack("<2H8xB", cels + CEL_SIZE * cel)
                pixels = process.follow(process.call(At.GET_CEL, view, loop, cel))
                data = process.read(pixels, width * height)
                images.append(Image(data, bytes(palette), width, height, transparent))
            result.append(images)
        return result
