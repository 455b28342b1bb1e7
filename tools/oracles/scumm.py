#!/usr/bin/env python3
"""Play a LucasArts SCUMM game folder (v4 to v6) in ScummVM and record what it does.

ScummVM runs on a scratch copy of GAME, with no window, on a virtual clock: the same
steps and seed give the same pixels, sound and opcodes every time, much faster than
real time. Rendering and menus are the original's, ScummVM's enhancements are off, music
is AdLib, speech and subtitles are both on, and the text delay (var37) starts at 3.

Besides the steps listed at the end, there are:

  trace NAME [CHANNEL...] log in OUT/NAME.txt, under the tick and the step:
                            scripts  each start of a script, and the script that starts it
                            opcodes  the script, the offset after the opcode in its
                                     resource, and the opcode's number and name
                            vars     each read and write of a variable
                          or actors, sound, imuse, resource; the first two by default

Variables are signed 16-bit numbers:

  room                    the number of the room on screen
  varN, bitN              a global variable, a bit variable
  actorN.x, .y, .room     an actor's feet, in pixels of the room, and that room;
                          also .costume, and .moving (1 or 0)
  ego.x, ego.y, ...       the same for the actor whose number is in var1
  objectN.owner, .state   owner 15 means that the object lies in its room

Commands take no game time. The driver adds 'var NAME...', 'globals [COUNT]', 'bits'
(those that are set), 'verbs' (those on screen, with their boxes), 'inventory', 'pixels'
and 'ticks' to the commands of ScummVM's debugger, which 'help' lists. Among them:

  actors, objects, scripts, matrix, camera, box (which also paints on the screen)
  room 12, object 301 pickup [ROOM], object 301 state 1, actor 1 x 160, script 20 run

--static and --export look at each room in a copy of the game that has not begun to
play, and run none of its scripts. For them alone, give /dev/null as STEPS. In
OUT/static.json:

  rooms      N: width and height from the room's header, and MD5s of its background:
             index     a byte a pixel, row by row from the top, over the whole width.
                       These are the colour numbers in the image, with no objects, actors
                       or remapping; a pixel that a transparent strip skips is 0
             z_planes  one for each mask of the image, in order: a bit a pixel, row by
                       row, leftmost pixel in the high bit; a strip with no data is 0
  failures   rooms that ScummVM loads but cannot draw

A screenshot does not show the shaking of the screen. Fixes for particular games that
ScummVM does not class as enhancements stay on, also in a fan game that borrows the file
names of such a game.
"""

import argparse
import os
import re
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from driver.files import Image, json_tables, md5
from driver.launch import Launch, option_parser
from driver.player import SIGNATURES, Player
from driver.process import CopyEnded, Gui
from driver.scumm_game import ScummGame
from driver.scumm_layout import At, Resource
from driver.steps import read_steps
from driver.system import UsageError, run

ROOM_NUMBERS = range(1, 128)
SETTINGS = {"enable_enhancements": "false", "original_gui": "true", "speech_mute": "false"}


class Survey:
    """Checksums of every room's background and masks, and if wanted the pictures themselves."""

    def __init__(self, game: ScummGame, export: Path | None) -> None:
        self.game = game
        self.export = export
        self.rooms: dict[int, dict[str, Any]] = {}
        self.failures: dict[str, str] = {}

    def room(self, number: int) -> None:
        background, planes = self.game.draw_room(number)
        self.rooms[number] = {
            "width": background.width,
            "height": background.height,
            "index": md5(background.pixels),
            "z_planes": [md5(plane) for plane in planes],
        }
        if self.export and background.pixels:
            self.export.mkdir(exist_ok=True)
            background.write(self.export / f"{number}.png")
            for depth, plane in enumerate(planes, 1):
                pixels = bytes(byte >> bit & 1 for byte in plane for bit in range(7, -1, -1))
                mask = Image(
                    pixels, bytes.fromhex("000000ffffff"), background.width, background.height
                )
                mask.write(self.export / f"{number}-z{depth}.png")

    def visit(self, number: int) -> None:
        process, exists = self.game.process, False
        exit_at_once = b"\xb8\xe7\0\0\0\x0f\x05"
        try:
            with process.copy():
                process.print_to(Path(os.devnull))
                # ScummVM would ask for the disk with a missing room again and again.
                process.write(process.base + Gui.RUN_DIALOG, exit_at_once)
                if exists := bool(self.game.resource(Resource.ROOM, number)):
                    self.room(number)
        except CopyEnded:
            if exists:
                self.failures[f"room.{number}"] = "ScummVM stops with an error"

    def text(self) -> str:
        for number in ROOM_NUMBERS:
            self.visit(number)
        tables: dict[str, dict[Any, Any]] = {"rooms": self.rooms, "failures": self.failures}
        return json_tables({"scumm_version": self.game.version()}, tables)


def detected_id(detection: str) -> str:
    found = re.search(r"^scumm:(\S+)", detection, re.MULTILINE)
    if found is None:
        raise UsageError("ScummVM finds no SCUMM game in the folder")
    return found[1]


def play(options: argparse.Namespace) -> None:
    steps = read_steps(options.steps, SIGNATURES)
    with ExitStack() as stack:
        launch = Launch(stack, options, steps)
        launch.configure("scumm", options.game_id or detected_id(launch.detect()), SETTINGS)
        process = launch.start()
        launch.run_to(process, At.GAME_START)
        game = ScummGame(process, launch.scratch, At.ENGINE)
        launch.report["scumm_version"] = game.version()
        if options.static or options.export:
            survey = Survey(game, options.out / "rooms" if options.export else None)
            (options.out / "static.json").write_text(survey.text())
        Player(game, options, launch.report).play(steps)


def main() -> int:
    options = option_parser(__doc__).parse_args()
    return run(lambda: play(options), options.timeout)


if __name__ == "__main__":
    sys.exit(main())
