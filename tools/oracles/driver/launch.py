"""Starts ScummVM on a copy of an SCI or SCUMM game; and the options that both drivers take."""

import argparse
import json
import shutil
import socket
import struct
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from driver.files import SAMPLE_RATE, write_wav
from driver.player import STEPS_HELP
from driver.process import BUILD_ID, Process, Shared
from driver.steps import Step, below, seconds, setting
from driver.system import (
    SEARCH_PATH,
    UsageError,
    child,
    cpu_seconds,
    isolated_environment,
    write_ini,
)

TARGET = "game"


def find_scummvm() -> Path:
    found = shutil.which("scummvm", path=SEARCH_PATH)
    if found is None:
        raise UsageError("software is missing; run: apt-get install scummvm")
    with open(found, "rb") as executable:
        if BUILD_ID not in executable.read(4096):
            raise UsageError(f"{found} is not Debian 12's ScummVM 2.7.0 for x86-64")
    return Path(found)


def build_shim(scratch: Path) -> Path:
    source, library = Path(__file__).resolve().with_name("shim.c"), scratch / "shim.so"
    if shutil.which("cc") is None:
        raise UsageError("software is missing; run: apt-get install gcc")
    argv = ["cc", "-O1", "-shared", "-fPIC", "-o", str(library), str(source), "-ldl"]
    if (result := subprocess.run(argv, capture_output=True, text=True, check=False)).returncode:
        raise UsageError(f"{source.name} does not compile:\n{result.stderr}")
    return library


class Launch:
    """A run of ScummVM, which ends and leaves its results when the stack closes."""

    def __init__(self, stack: ExitStack, options: argparse.Namespace, steps: list[Step]) -> None:
        self.stack = stack
        self.options = options
        self.executable = find_scummvm()
        self.scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="oracle-")))
        self.game = self.scratch / "game"
        shutil.copytree(options.game, self.game, ignore=shutil.ignore_patterns(".*"))
        self.game.chmod(0o700)
        (self.scratch / "files").mkdir()
        self.samples = stack.enter_context((self.scratch / "samples").open("wb"))
        self.environment = isolated_environment(self.scratch)
        self.environment |= {"TZ": "UTC", "SDL_VIDEODRIVER": "dummy"}
        seeds = [options.seed, *(step.arguments[0] for step in steps if step.verb == "seed"), 1]
        seed = next(seed for seed in seeds if seed is not None)
        self.report: dict[str, Any] = {"seed": seed, "steps": [], "measurements": {}}

    def detect(self) -> str:
        """What ScummVM's detection prints for the game."""
        argv = [str(self.executable), "--detect", f"--path={self.game}"]
        result = subprocess.run(
            argv, env=self.environment, stdin=subprocess.DEVNULL, capture_output=True, check=False
        )
        return (result.stdout + result.stderr).decode("cp437")

    def configure(self, engine: str, game_id: str, settings: dict[str, str]) -> None:
        self.report["game_id"] = game_id
        general = {
            "savepath": self.scratch / "files",
            "gfx_mode": "surfacesdl",
            "scale_factor": 1,
            "aspect_ratio": "false",
            "autosave_period": 0,
            "gui_theme": "builtin",
            "vsync": "false",
            "joystick_num": -1,
            "output_rate": SAMPLE_RATE,
        }
        target = {
            "engineid": engine,
            "gameid": game_id,
            "path": self.game,
            "music_driver": "adlib",
            "opl_driver": "db",
            "subtitles": "true",
            **settings,
            **dict(self.options.set),
        }
        # Every key should reach the game, so ScummVM's own shortcuts lose theirs.
        shortcuts = {"global": "MENU MUTE QUIT DEBUGGER VIRT", "sdl-graphics": "FULS CAPT SCRS"}
        keys = {
            f"keymap_{group}_{name}": ""
            for group, names in shortcuts.items()
            for name in names.split()
        }
        write_ini(
            self.scratch / "scummvm.ini", {"scummvm": general, "keymapper": keys, TARGET: target}
        )

    def keep_results(self) -> None:
        out, files = self.options.out, self.scratch / "files"
        (out / "run.json").write_text(json.dumps(self.report, indent=1) + "\n")
        if any(files.iterdir()):
            shutil.copytree(files, out / "files", dirs_exist_ok=True)
        if self.options.wav:
            write_wav(out / "sound.wav", self.scratch / "samples")

    def start(self) -> Process:
        """Starts ScummVM, and stops it before its `main`."""
        stack, out = self.stack, self.options.out
        out.mkdir(parents=True, exist_ok=True)
        for stale in ("console.txt", "failure.png", "scummvm.log"):
            (out / stale).unlink(missing_ok=True)
        stack.callback(self.keep_results)
        log = stack.enter_context((out / "scummvm.log").open("ab"))
        ours, theirs = socket.socketpair()
        stack.enter_context(ours)
        shim = {"LD_PRELOAD": str(build_shim(self.scratch)), "ORACLE_CHANNEL": str(theirs.fileno())}
        config, seed = self.scratch / "scummvm.ini", self.report["seed"]
        with theirs:
            scummvm = child(
                [str(self.executable), f"--config={config}", f"--random-seed={seed}", TARGET],
                env=self.environment | shim,
                cwd=self.scratch / "files",
                stdout=log,
                stderr=log,
                pass_fds=[theirs.fileno(), self.samples.fileno()],
            )
            running = stack.enter_context(scummvm)
        return Process(running, ours, out / "scummvm.log")

    def run_to(self, process: Process, game_start: int) -> None:
        """Lets ScummVM run up to the game's first instruction, an offset in the executable."""
        options, began = self.options, time.monotonic()
        settings = (options.clock_cost, options.real_time, process.base + game_start, 0)
        process.write(process.shared + Shared.SETTINGS, struct.pack("<4Q", *settings))
        process.run_until(0)
        self.report["seconds_to_first_instruction"] = round(time.monotonic() - began, 3)
        self.report["cpu_seconds_to_first_instruction"] = cpu_seconds(process.child.pid)
        if options.wav:
            sound_file = struct.pack("<Q", self.samples.fileno())
            process.write(process.shared + Shared.SETTINGS + 24, sound_file)


def clock_cost(text: str) -> int:
    """With 0, a script that waits for the clock would never end."""
    if not 0 < int(text) < 100_000:
        raise ValueError(f"{text} is outside 1..99999")
    return int(text)


def option_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description,
        epilog=STEPS_HELP,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("game", metavar="GAME", type=Path, help="the game's folder, which is only read")
    add("steps", metavar="STEPS", type=Path, help="the steps file")
    add("out", metavar="OUT", type=lambda text: Path(text).resolve(), help="the results' folder")
    add("--static", action="store_true", help="write OUT/static.json")
    add("--export", action="store_true", help="the same, and all that it has checksums of")
    add("--seed", type=below(1 << 31), help="seed of the game's random numbers (default 1)")
    add("--game-id", metavar="ID", help="run the folder as this game of ScummVM's")
    add(
        "--input-ticks",
        metavar="N",
        type=below(20),
        default=6,
        help="ticks after each move, press and release (default 6)",
    )
    add(
        "--clock-cost",
        metavar="US",
        type=clock_cost,
        default=50,
        help="microseconds that pass at each look at the clock (default 50); vary this, "
        "--input-ticks and --seed to learn whether steps depend on luck",
    )
    clock = parser.add_mutually_exclusive_group().add_argument
    clock("--wav", action="store_true", help="write all sound to OUT/sound.wav (44.1 kHz, stereo)")
    clock(
        "--real-time",
        action="store_true",
        help="keep ScummVM's own clock, threads and drawing, for 'measure'; does not repeat",
    )
    add(
        "--set",
        metavar="KEY=VALUE",
        type=setting,
        action="append",
        default=[],
        help="a ScummVM setting, such as music_driver=pcspk",
    )
    add("--timeout", metavar="S", type=seconds, default=480, help="for the run (default 480)")
    return parser
