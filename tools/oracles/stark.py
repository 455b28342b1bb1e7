#!/usr/bin/env python3
"""Play a Stark-engine game folder in ScummVM, headless, and record what it does.

Starts a private Xvfb and ScummVM (scratch configuration, dummy audio, no
network), performs STEPS in order and leaves the results in OUT.

STEPS has one step per line; '#' starts a comment and shell quoting applies.
Coordinates are pixels of the 640x480 screen (the scene starts at y=36).

  wait SECONDS            let the game run
  frames N                let the game draw N frames
  move X Y                move the pointer
  click X Y               left click (also: rightclick, doubleclick)
  key KEY                 press one key, by its X name: Escape, F1, i, 2, ...
  console COMMAND...      run a debug-console command; its output is appended
                          to OUT/console.txt, after a line '> COMMAND...'
  dump NAME COMMAND...    the same, but the output becomes OUT/NAME.txt
  until REGEX COMMAND...  repeat a console command until its output matches
  untilvar NAME VALUE     wait for a level or location variable to hold VALUE
  untilpixel X Y RRGGBB   wait for a pixel to have a colour (within 12 a channel)
  screenshot NAME         write OUT/NAME.png
  save NAME               save through the game's F2 menu into OUT/NAME.tlj
                          (moves the pointer; the player must have control)
  measure NAME SECONDS    record frames, CPU time and memory in OUT/run.json

Steps begin at the first picture with some detail across its middle row: the
logo film (Escape skips it), the main menu, or the game given to --load.
To start playing, click the menu or use 'console changeLocation 45 00'. The game
clock is real time, paused while the console is open (about a second a command),
so wait with the until* steps and not by counting seconds. until and untilvar look
only every 0.7 s, so the game may be that much further on when they return.

Console commands: location, chapter, listLocations, listScripts, listAnimations,
listInventoryItems, dumpRoot, dumpStatic, dumpGlobal, dumpLevel, dumpLocation,
dumpKnowledge, decompileScript N, testDecompiler, changeLocation LL LL,
changeChapter N, changeKnowledge N b|i VALUE, enableScript N [0|1],
forceScript N, forceAnimation N, enableInventoryItem N, help.

OUT also gets scummvm.log (everything ScummVM printed), run.json (timings) and,
if a step fails, failure.png. In dumps, each run of 'let' lines is sorted,
because ScummVM prints them in memory-address order.

ScummVM only starts editions whose checksums it lists. For any other folder a
temporary copy of the executable is run, with one entry of that list replaced;
the installed file is only read. Tested with Debian's ScummVM 2.7.0 on x86-64.

Exit status: 0 done, 1 a step failed or timed out, 2 bad usage or missing program.
"""

import argparse
import hashlib
import json
import re
import shutil
import signal
import struct
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from driver.stark_display import start_display
from driver.stark_player import CONSOLE_KEY, SIGNATURES, TARGET, Player
from driver.steps import read_steps, seconds, setting
from driver.system import (
    SEARCH_PATH,
    StepError,
    UsageError,
    child,
    isolated_environment,
    memory_mib,
    run,
    write_ini,
)

PACKAGES = {"scummvm": "scummvm", "Xvfb": "xvfb", "xdotool": "xdotool"}
# The listed edition that is replaced: (file, MD5 of its first 5000 bytes, size).
DONOR_EDITION = (
    ("x.xarc", "a0559457126caadab0cadac02d35f26f", 3032),
    ("chapters.ini", "5b5a1f1dd2297d9ce0d3d12216d5d2c5", 485),
)
CHECKSUM_BYTES = 5000


def find_programs() -> dict[str, str]:
    found = {name: path for name in PACKAGES if (path := shutil.which(name, path=SEARCH_PATH))}
    missing = [package for name, package in PACKAGES.items() if name not in found]
    if not any(Path("/usr/lib").glob("*/dri/swrast_dri.so")):
        missing.append("libgl1-mesa-dri")
    if missing:
        raise UsageError(f"software is missing; run: apt-get install {' '.join(missing)}")
    return found


def fingerprint(game: Path, name: str) -> tuple[bytes, int]:
    for file in game.iterdir():
        if file.name.lower() == name:
            data = file.read_bytes()
            return hashlib.md5(data[:CHECKSUM_BYTES]).hexdigest().encode(), len(data)
    raise UsageError(f"{game} has no {name}, so it is not a Stark game folder")


def executable_for(game: Path, installed: str, scratch: Path) -> str:
    """The installed ScummVM if it lists this edition, otherwise a copy that does."""
    ours = [fingerprint(game, name) for name, _, _ in DONOR_EDITION]
    image = bytearray(Path(installed).read_bytes())
    if all(checksum in image for checksum, _ in ours):
        return installed
    # A table row ends with a pointer to the checksum text and the file size. In
    # this executable a stored pointer equals the file offset of what it points to.
    texts = [image.find(checksum.encode()) for _, checksum, _ in DONOR_EDITION]
    rows = [
        struct.pack("<qq", text, size)
        for text, (_, _, size) in zip(texts, DONOR_EDITION, strict=True)
    ]
    entry = re.search(b".{16}".join(b"(%s)" % re.escape(row) for row in rows), image, re.DOTALL)
    if entry is None:
        raise UsageError(f"no Stark edition table found in {installed}; Debian's 2.7.0 is expected")
    for row, (text, (checksum, size)) in enumerate(zip(texts, ours, strict=True), 1):
        image[text : text + len(checksum)] = checksum
        struct.pack_into("<q", image, entry.start(row) + 8, size)
    copy = scratch / "scummvm"
    copy.write_bytes(image)
    copy.chmod(0o700)
    return str(copy)


def write_configuration(scratch: Path, options: argparse.Namespace) -> None:
    general = {
        "savepath": scratch / "saves",
        "extrapath": scratch / "extra",
        "gfx_mode": "surfacesdl",
        "scale_factor": 1,
        "aspect_ratio": "false",
        "autosave_period": 0,
        "music_driver": "null",
        "gui_theme": "builtin",
        "vsync": "false",
    }
    target = {
        "engineid": "stark",
        "gameid": "tlj",
        "path": options.game.resolve(),
        "renderer": options.renderer,
        "gfx_mode": "opengl",  # only shows the frame; "surfacesdl" would cut it to 16 bits
        "dirtyrects": "false",  # every frame must reach the screen to be counted
        "enable_assets_mod": "false",  # or the software renderer opens a message box
        "subtitles": "true",
        "use_linear_filtering": "false",
        "warn_about_missing_files": "false",
        **dict(options.set),
    }
    keys = {"keymap_global_DEBUGGER": CONSOLE_KEY}
    write_ini(scratch / "scummvm.ini", {"scummvm": general, "keymapper": keys, TARGET: target})


def launch(stack: ExitStack, options: argparse.Namespace, programs: dict[str, str]) -> Player:
    scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="oracle-")))
    executable = executable_for(options.game, programs["scummvm"], scratch)
    for folder in ("saves", "extra"):
        (scratch / folder).mkdir()
    (scratch / "extra" / Player.BATCH_FILE).touch()
    write_configuration(scratch, options)
    argv = [executable, f"--config={scratch / 'scummvm.ini'}", f"--random-seed={options.seed}"]
    if options.load:
        shutil.copy(options.load, scratch / "saves" / f"{TARGET}-001.tlj")
        argv.append("--save-slot=1")
    environment = {
        "DISPLAY": start_display(stack, programs["Xvfb"], scratch, options.step_timeout),
        "SDL_VIDEODRIVER": "x11",
        "SDL_FRAMEBUFFER_ACCELERATION": "0",
        **isolated_environment(scratch),
    }

    def xdotool(*words: str, check: bool = True) -> str:
        result = subprocess.run(
            [programs["xdotool"], *words], env=environment, capture_output=True, text=True
        )
        if check and (result.returncode or result.stderr):
            raise StepError(f"xdotool {' '.join(words)}: {result.stderr.strip()}")
        return result.stdout

    options.out.mkdir(parents=True, exist_ok=True)
    for stale in ("console.txt", "failure.png"):
        (options.out / stale).unlink(missing_ok=True)
    log = stack.enter_context((options.out / "scummvm.log").open("wb"))
    process = stack.enter_context(
        child([*argv, TARGET], env=environment, cwd=scratch, stdout=log, stderr=log)
    )
    return Player(process, xdotool, scratch, options.out, options.step_timeout)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("game", metavar="GAME", type=Path, help="the folder that holds x.xarc; it is only read")
    add("steps", metavar="STEPS", type=Path, help="the steps file")
    add("out", metavar="OUT", type=Path, help="the folder for the results")
    add("--load", metavar="SAVE", type=Path, help="start from this ScummVM save")
    add(
        "--renderer",
        choices=("opengl_shaders", "opengl", "software"),
        default="opengl_shaders",
        help="default opengl_shaders, drawn by Mesa on the CPU; software is TinyGL, "
        "which lets a vertically scrolling scene spill over the borders",
    )
    add("--seed", type=int, default=1, help="seed of the game's random numbers (default 1)")
    add(
        "--set",
        metavar="KEY=VALUE",
        type=setting,
        action="append",
        default=[],
        help="a ScummVM setting, such as enable_shadows=false or engine_speed=30",
    )
    add(
        "--step-timeout",
        metavar="S",
        type=seconds,
        default=60,
        help="limit for each wait (default 60)",
    )
    add(
        "--timeout",
        metavar="S",
        type=seconds,
        default=480,
        help="limit for the whole run (default 480)",
    )
    return parser.parse_args()


def play(options: argparse.Namespace) -> None:
    programs = find_programs()
    steps = read_steps(options.steps, SIGNATURES)
    with ExitStack() as stack:
        player = launch(stack, options, programs)
        try:
            player.boot()
            for step in steps:
                player.perform(step)
            player.report.update(memory_mib(player.process.pid))
        except (StepError, TimeoutError):
            (options.out / "failure.png").write_bytes(player.screen.png())
            raise
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            (options.out / "run.json").write_text(json.dumps(player.report, indent=1) + "\n")


def main() -> int:
    options = parse_options()
    return run(lambda: play(options), options.timeout)


if __name__ == "__main__":
    sys.exit(main())
