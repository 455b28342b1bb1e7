#!/usr/bin/env python3
"""Records the expected files of one game in this folder from ScummVM."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

DRIVER = Path(__file__).resolve().parents[2] / "tools/oracles/stark.py"
# ScummVM has no such commands. It saves instead, and Wayfarer prints them from that save.
FROM_A_SAVE = (["dumpState"], ["diary"], ["dumpKnowledge", "global"])


def divide(steps: str) -> tuple[str, str]:
    """The steps for ScummVM, and those that then read its saves."""
    playing, reading = "", ""
    for line in steps.splitlines():
        words = line.partition("#")[0].split()
        if words[:1] == ["dump"] and words[2:] in FROM_A_SAVE:
            playing += f"save {words[1]}\n"
            reading += f"load {words[1]}\n{line}\n"
        else:
            playing += f"{line}\n"
    return playing, reading


def record(test: Path, wayfarer: str, built: Path | None, scratch: Path) -> None:
    game, out = built or scratch / "game", scratch / "out"
    if not built:
        subprocess.run([wayfarer, "build", test / "game", "-o", game], check=True)
    [steps] = test.glob("*.steps")
    playing, reading = scratch / "playing.steps", scratch / "reading.steps"
    for file, text in zip((playing, reading), divide(steps.read_text()), strict=True):
        file.write_text(text)
    # About as many frames a second as Wayfarer has ticks.
    subprocess.run([DRIVER, "--set", "engine_speed=30", game, playing, out], check=True)

    expected = test / "expected"
    shutil.rmtree(expected, ignore_errors=True)
    expected.mkdir()
    for file in out.glob("*.txt"):
        shutil.move(file, expected)
    subprocess.run([wayfarer, "console", game, "--script", reading, "--out", out], check=True)
    for file in out.glob("*.txt"):
        shutil.move(file, expected)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("test", type=Path, help="the folder that holds game/ and the steps")
    parser.add_argument("--wayfarer", default="wayfarer", help="the program to build with")
    parser.add_argument("--built", type=Path, help="play this game folder, and build nothing")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        try:
            record(options.test, options.wayfarer, options.built, Path(scratch))
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"record.py: {error}")


if __name__ == "__main__":
    main()
