#!/usr/bin/env python3
"""Play a Sierra SCI game folder (SCI0 to SCI1.1) in ScummVM and record what it does.

ScummVM runs on a scratch copy of GAME, with no window, on a virtual clock: the same
steps and seed give the same pixels, sound and kernel calls every time, much faster
than real time. Pictures are dithered as in the original, music is AdLib, and saving
uses the game's own dialogs. The date is 1993-01-01 12:00.

Besides the steps listed at the end, there are:

  maps NAME               write NAME-visual.png, NAME-priority.png, NAME-control.png
  trace NAME [KERNEL...]  log kernel calls (all, or those named, such as DrawPic
                          DoSound*) with arguments and results in OUT/NAME.txt

A variable is globalN, or a property of the object in a global: global2.picture. Games
differ in their globals, so there are also room (its number), room.PROPERTY and
ego.PROPERTY. Numbers are signed 16-bit; a pointer equals no number.

Commands take no game time. The driver adds 'var NAME...', 'globals [COUNT]', 'pixels'
and 'ticks' to those of ScummVM's debugger, which 'help' lists. Among them:

  version, selectors, functions, class_table, list TYPE, resource_info TYPE N
  vo ?ego, send ?ego posn 100 150, room 12, al, wl, songlib, bt
  parse look at tree, said look at tree & look/tree[<up], parser_words, script_said N
  disasm ?ego doit, dissect_script N, script_objects N, find_callk NAME
  diskdump TYPE N         (files that ScummVM writes appear in OUT/files)
  bpx ego::doit log       (a breakpoint never stops the game; use it with trace)

--static and --export look at the resources in copies of the game that have not begun
to play. For them alone, give /dev/null as STEPS. In OUT/static.json:

  resources  'TYPE.N': [size, MD5] of the decompressed data, with no volume header
  pictures   N: MD5s of the 320x200 maps after drawing picture N, unmirrored, with
             EGA palette 0, from row picture_top down (the rows above hold zeros):
             visual (R, G, B bytes), and index, priority, control (a byte a pixel).
             Colours are EGA's, or entries 0 to 254 of palette 999 overlaid with the
             picture's own, and white
  views      N: the cels in each loop, and an MD5 over all cels in order, of width and
             height (16 bits each, little-endian), the transparent index (8 bits) and
             a byte a pixel, row by row, already flipped in a mirrored loop
  failures   what ScummVM could not load or draw

A folder that ScummVM does not list by checksum is run as 'sci-fanmade'; for an unlisted
edition of a Sierra game, pass --game-id to get ScummVM's fixes for that game. A kernel
call with arguments of the wrong type, which would end ScummVM, is skipped, with a
'signature mismatch' in scummvm.log.
"""

import argparse
import re
import struct
import sys
from contextlib import ExitStack
from pathlib import Path

from driver.files import md5
from driver.launch import Launch, option_parser
from driver.player import SIGNATURES, Player
from driver.process import Gui, Process
from driver.sci_game import SciGame
from driver.sci_layout import SIGNATURE_ERRORS, VERSIONS, At
from driver.sci_survey import Survey
from driver.steps import file_name, read_steps
from driver.system import UsageError, run

FAN_GAME = "sci-fanmade"
CHECKSUM_BYTES = 5000
SETTINGS = {
    "disable_dithering": "false",
    "enable_high_resolution_graphics": "false",
    "originalsaveload": "true",
}


class SciPlayer(Player):
    game: SciGame

    def do_maps(self, name: str) -> None:
        for kind, image in self.game.maps().items():
            image.write(self.out / f"{name}-{kind}.png")


def find_map(game: Path) -> Path:
    for file in game.iterdir():
        if file.name.lower() == "resource.map":
            return file
    raise UsageError(f"{game} has no resource.map, so it is not an SCI game folder")


def listed_id(detection: str) -> str | None:
    """The game's id, if ScummVM knows this very edition. Its guesses are often wrong."""
    found = re.search(r"^sci:(\S+)", detection, re.MULTILINE)
    return found[1] if found and "unknown game variant" not in detection else None


def add_edition(process: Process, game_id: str, resource_map: Path) -> None:
    """Turn a row of the table of editions, in memory, into one that matches this game."""
    data = resource_map.read_bytes()
    row = process.base + At.FAN_EDITION
    # The row's list of files has room for the texts too, after the empty entry that ends it.
    texts = [game_id, "an unlisted edition", "resource.map", md5(data[:CHECKSUM_BYTES])]
    id_at, title_at, name_at, checksum_at = (row + 16 + 64 * slot for slot in (1, 2, 3, 4))
    files = struct.pack("<4Q32x", name_at, 0, checksum_at, len(data))
    files += b"".join(struct.pack("63sx", text.encode()) for text in texts)
    process.write(row, struct.pack("<2Q", id_at, title_at) + files)


def trim_map(resource_map: Path) -> None:
    """Some editors end the map with several end marks, which ScummVM takes for another format."""
    data, end_mark = resource_map.read_bytes(), b"\xff" * 6
    while data.endswith(2 * end_mark):
        data = data.removesuffix(end_mark)
    resource_map.unlink()
    resource_map.write_bytes(data)


def make_tolerant(process: Process) -> None:
    """Let ScummVM go on where Sierra's interpreter would."""

    def branch(opcode: int, source: int, target: int) -> bytes:
        return struct.pack("<Bi", opcode, target - source - 5)

    call, jump, pop, no_operation = 0xE8, 0xE9, b"\x58", b"\x90"
    # Tell EGA from VGA even if every view comes from a patch file.
    process.write(process.base + At.SKIP_PATCHED_VIEW, 6 * no_operation)
    # Warn of a kernel call with arguments of the wrong type, and skip it.
    spare = Gui.CONSOLE_PRINT + 16  # the rest of a function that has been replaced
    detour = (
        branch(call, spare, At.WARNING) + 2 * pop + branch(jump, spare + 7, At.AFTER_KERNEL_CALL)
    )
    process.write(process.base + spare, detour)
    for error in SIGNATURE_ERRORS:
        process.write(process.base + error, branch(jump, error, spare))


def start(launch: Launch) -> SciGame:
    options, resource_map = launch.options, launch.game / find_map(launch.options.game).name
    listed = listed_id(launch.detect())
    game_id = options.game_id or listed or FAN_GAME
    if not listed:
        trim_map(resource_map)
    launch.configure("sci", game_id, SETTINGS)
    process = launch.start()
    if game_id != listed:
        add_edition(process, game_id, resource_map)
    make_tolerant(process)
    if options.sci_version:
        load_eax, leave = b"\xb8", b"\xc3"
        number = struct.pack("<I", VERSIONS.index(options.sci_version))
        process.write(process.base + At.VERSION, load_eax + number + leave)
    launch.run_to(process, At.GAME_START)
    return SciGame(process, launch.scratch)


def play(options: argparse.Namespace) -> None:
    steps = read_steps(options.steps, {**SIGNATURES, "maps": (file_name,)})
    with ExitStack() as stack:
        launch = Launch(stack, options, steps)
        game = start(launch)
        launch.report["sci_version"] = game.version()
        if options.static or options.export:
            survey = Survey(game, options.out if options.export else None)
            (options.out / "static.json").write_text(survey.text())
        SciPlayer(game, options, launch.report).play(steps)


def main() -> int:
    parser = option_parser(__doc__)
    parser.add_argument(
        "--sci-version",
        choices=VERSIONS[1:],
        metavar="V",
        help=f"correct ScummVM's guess, which run.json has: {', '.join(VERSIONS[1:])}",
    )
    options = parser.parse_args()
    return run(lambda: play(options), options.timeout)


if __name__ == "__main__":
    sys.exit(main())
