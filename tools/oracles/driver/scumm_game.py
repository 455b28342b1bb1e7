"""Looks into the SCUMM engine."""

import re
import struct
from dataclasses import dataclass

from driver.files import WIDTH, Image
from driver.game import Game
from driver.process import Gui
from driver.scumm_layout import (
    ACTOR_FIELDS,
    EGO_VARIABLE,
    MASK_BUFFER,
    VERB_LAYOUT,
    At,
    Member,
    Resource,
)
from driver.system import StepError, UsageError

VERSIONS = range(4, 7)
CHANNELS = ["scripts", "opcodes", "vars", "actors", "sound", "imuse", "resource"]
STRIP_WIDTH = 8
SCREEN_STRIPS = WIDTH // STRIP_WIDTH


@dataclass(frozen=True)
class Variable:
    kind: str
    number: int
    field: str


def parse_variable(text: str) -> Variable:
    actor = "|".join(ACTOR_FIELDS)
    if not re.fullmatch(
        rf"room|(var|bit)\d+|(ego|actor\d+)\.({actor})|object\d+\.(owner|state)", text
    ):
        raise ValueError(f"'{text}' is not a variable (see --help)")
    holder, _, field = text.partition(".")
    kind = holder.rstrip("0123456789")
    return Variable(kind, int(holder.removeprefix(kind) or 0), field)


class ScummGame(Game):
    def part(self, member: Member) -> int:
        return self.process.follow(self.engine + member)

    def number(self, member: Member, layout: str = "<i") -> int:
        return self.process.unpack(layout, self.engine + member)[0]

    def run_command(self, line: str) -> None:
        self.process.call(Gui.RUN_COMMAND, self.part(Member.DEBUGGER), self.process.lend(line))

    def command(self, line: str) -> str:
        match line.split():
            case ["bits"]:
                return self.describe([f"bit{index}" for index in self.bits()])
            case ["verbs"]:
                return self.verbs()
            case ["inventory"]:
                return self.inventory()
        return self.debugger(line)

    def start_trace(self, subjects: list[str]) -> None:
        if not set(subjects) <= set(CHANNELS):
            raise StepError(f"the channels are {', '.join(CHANNELS)}")
        for channel in subjects or CHANNELS[:2]:
            self.debugger(f"debugflag_enable {channel}")

    def stop_trace(self) -> None:
        self.debugger("debugflag_disable all")

    def global_names(self) -> list[str]:
        return [f"var{index}" for index in range(self.number(Member.GLOBAL_COUNT))]

    def variable(self, name: str) -> int | None:
        return self.value(parse_variable(name))

    def version(self) -> int:
        number = self.number(Member.VERSION, "B")
        if number not in VERSIONS:
            raise UsageError(f"this game is SCUMM v{number}, not v{VERSIONS[0]} to v{VERSIONS[-1]}")
        return number

    def bits(self) -> list[int]:
        """The numbers of those that are set."""
        data = self.process.read(self.part(Member.BITS), self.number(Member.BIT_COUNT) // 8)
        return [
            8 * at + bit
            for at, byte in enumerate(data)
            if byte
            for bit in range(8)
            if byte >> bit & 1
        ]

    def value(self, wanted: Variable) -> int | None:
        """A number, or None if the game has no such variable."""
        unpack, number = self.process.unpack, wanted.number
        match wanted.kind:
            case "room":
                return self.number(Member.ROOM, "B")
            case "var" if number < self.number(Member.GLOBAL_COUNT):
                return unpack("<h", self.part(Member.GLOBALS) + 4 * number)[0]
            case "bit" if number < self.number(Member.BIT_COUNT):
                return unpack("B", self.part(Member.BITS) + number // 8)[0] >> number % 8 & 1
            case "object" if number < self.number(Member.OBJECT_COUNT):
                table = Member.OBJECT_OWNERS if wanted.field == "owner" else Member.OBJECT_STATES
                return unpack("B", self.part(table) + number)[0]
            case "actor" if 0 < number < self.number(Member.ACTOR_COUNT, "B"):
                actor = self.process.follow(self.part(Member.ACTORS) + 8 * number)
                return int(unpack(ACTOR_FIELDS[wanted.field], actor)[0])
            case "ego":
                ego = self.value(Variable("var", EGO_VARIABLE, "")) or 0
                return self.value(Variable("actor", ego, wanted.field))
        return None

    def resource(self, kind: Resource, number: int) -> int:
        return self.process.call(At.RESOURCE, self.engine, kind, number)

    def text(self, address: int) -> str:
        """A message of the game's, with {} where it inserts something."""
        data = bytearray()
        while address and (byte := self.process.read(address, 1)) != b"\0":
            if byte in b"\xfe\xff":
                has_argument = self.process.read(address + 1, 1) not in b"\x01\x02\x03\x08"
                data += b"{}" if has_argument else b" "
                address += 4 if has_argument else 2
            else:
                data += byte
                address += 1
        padding = b"@"
        return data.replace(padding, b"").decode("cp437")

    def verbs(self) -> str:
        table, lines = self.part(Member.VERBS), []
        for slot in range(1, self.number(Member.VERB_COUNT)):
            row = self.process.unpack(VERB_LAYOUT, table + slot * struct.calcsize(VERB_LAYOUT))
            top, left, bottom, right, number, is_picture, mode, put_away, is_centred = row
            if is_centred:
                left -= right - left
            if number and mode and not put_away:
                name = "(picture)" if is_picture else self.text(self.resource(Resource.VERB, slot))
                remark = "" if mode == 1 else "(dim) "
                lines.append(f"{number}: {left},{top} to {right},{bottom} {remark}{name}\n")
        return "".join(lines)

    def inventory(self) -> str:
        count, lines = self.number(Member.INVENTORY_COUNT), []
        for number in filter(None, self.process.unpack(f"<{count}H", self.part(Member.INVENTORY))):
            name = self.text(self.process.call(At.OBJECT_NAME, self.engine, number))
            lines.append(
                f"{number}: owner {self.value(Variable('object', number, 'owner'))} {name}\n"
            )
        return "".join(lines)

    def draw_room(self, number: int) -> tuple[Image, list[bytes]]:
        """A room's background and masks. Only for a copy of the process, which this spoils."""
        process, stage = self.process, self.engine + Member.STAGE
        leave = b"\xc3"
        for function in (At.RUN_ENTRY_SCRIPT, At.RUN_EXIT_SCRIPT):
            process.write(process.base + function, leave)
        process.call(At.ENTER_ROOM, self.engine, number, 0, 0)
        height, width = process.unpack("<2i", self.engine + Member.ROOM_SIZE)
        count, *starts = process.unpack("<9i", self.part(Member.PAINTER) + Member.PAINTER_PLANES)
        masks, strips = self.resource(Resource.BUFFER, MASK_BUFFER), width // STRIP_WIDTH

        # The stage gets buffers of the room's size; the masks hold one screen's width at a time.
        front, back = (process.call(At.ALLOCATE, width + WIDTH, height + 1) for _ in range(2))
        process.write(stage, struct.pack("<2hiQ", WIDTH, height, width, front))
        process.write(stage + Member.STAGE_BACKGROUND, struct.pack("<Q", back))
        planes = {start: [b""] * height for start in starts[1:count]}
        for first in range(0, strips, SCREEN_STRIPS):
            shown = min(SCREEN_STRIPS, strips - first)
            process.write(stage + Member.STAGE_LEFT, struct.pack("<H", first * STRIP_WIDTH))
            process.write(self.engine + Member.FIRST_STRIP, struct.pack("<i", first))
            for start in planes:
                process.write(masks + start + first, bytes(height * SCREEN_STRIPS))
            process.call(At.DRAW_STRIPS, self.engine, 0, shown)
            for start, rows in planes.items():
                data = process.read(masks + start + first, height * SCREEN_STRIPS)
                rows[:] = (row + data[y * SCREEN_STRIPS :][:shown] for y, row in enumerate(rows))
        palette = process.read(self.engine + Member.PALETTE, 3 * 256)
        background = Image(process.read(back, width * height), palette, width, height)
        return background, [b"".join(rows) for rows in planes.values()]
