"""The steps that the SCI and SCUMM drivers share."""

import argparse
import os
import re
import struct
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from driver.files import HEIGHT, WIDTH, md5
from driver.game import Game
from driver.keys import BUTTONS, MODIFIER_BITS, Key, button, key, typed
from driver.process import Shared
from driver.steps import Signatures, Step, below, colour, file_name, pattern, rest, seconds, word
from driver.system import StepError, cpu_seconds, memory_mib

STEPS_HELP = """\
STEPS has one step per line; '#' starts a comment and shell quoting applies. Points
are pixels of the 320x200 screen, times are game time, and a tick is 1/60 s. Steps
begin before the game's first instruction. These mean what they do in Wayfarer:

  wait SECONDS            let the game run (also: frames TICKS)
  untilvar NAME VALUE     run until a variable has the value: untilvar room 12
  untilpixel X Y RRGGBB   run until a pixel has the colour (within 12 a channel)
  until REGEX COMMAND...  run until a command's output matches
  timeout SECONDS         the limit of those three (60 at first)
  move X Y                move the pointer
  click X Y               left click (also: rightclick, doubleclick)
  key KEY                 tap a key: a, 2, F1, Escape, Return, Left, KP_7, ctrl+i
  type TEXT...            type the text, key by key, without Return
  pointer X Y, press BUTTON, release BUTTON, keydown KEY, keyup KEY
                          the parts of those, which take no time
  expectvar NAME VALUE    fail unless a variable has the value
  expect REGEX COMMAND... fail unless a command's output matches
  console COMMAND...      append a command's output to OUT/console.txt, after a
                          line '> COMMAND...'; the word 'console' may be left out
  dump NAME COMMAND...    write a command's output to OUT/NAME.txt
  screenshot NAME         write OUT/NAME.png: the screen, without the cursor
  seed N                  at the head of the file: the seed of the random numbers
  quit                    end the run
  untrace                 stop the log that 'trace' began
  measure NAME SECONDS    record CPU time, frames and memory in OUT/run.json

OUT also gets scummvm.log, run.json (game id, version, the tick at which each step ended,
time, memory) and, if a step fails, failure.png. PNG files are indexed, so they hold the
game's colour numbers too. Files that ScummVM writes, such as saves, appear in OUT/files.
--export, trace and some commands give the game's own content: keep that out of the
repository.

This needs cc and exactly Debian 12's ScummVM 2.7.0 for x86-64, whose memory layout the
driver knows. The installed program is only read, and its own dialogs never open.

Exit status: 0 done, 1 a step failed or timed out, 2 bad usage or missing program.
"""

TICKS_PER_SECOND = 60
POSITION = (below(WIDTH), below(HEIGHT))
SIGNATURES: Signatures = {
    "wait": (seconds,),
    "frames": (below(1 << 26),),
    "untilvar": (str, word),
    "untilpixel": (*POSITION, colour),
    "until": (pattern, rest),
    "timeout": (seconds,),
    "move": POSITION,
    "click": POSITION,
    "rightclick": POSITION,
    "doubleclick": POSITION,
    "key": (key,),
    "type": (rest,),
    "pointer": POSITION,
    "press": (button,),
    "release": (button,),
    "keydown": (key,),
    "keyup": (key,),
    "expectvar": (str, word),
    "expect": (pattern, rest),
    "console": (rest,),
    "dump": (file_name, rest),
    "screenshot": (file_name,),
    "seed": (below(1 << 31),),
    "quit": (),
    "trace": (file_name, rest),
    "untrace": (),
    "measure": (str, seconds),
}


class Player:
    """Each step of the steps file is a do_* method."""

    KEY_DOWN, KEY_UP, MOTION, BUTTON_DOWN, BUTTON_UP = 0x300, 0x301, 0x400, 0x401, 0x402

    def __init__(self, game: Game, options: argparse.Namespace, report: dict[str, Any]) -> None:
        self.game = game
        self.process = game.process
        self.out: Path = options.out
        self.input_ticks: int = options.input_ticks
        self.report = report
        (self.origin,) = self.process.unpack("<Q", self.process.shared)
        self.now = self.origin
        self.ticks = 0
        self.patience = 60.0
        self.modifiers = 0
        self.tracing = False

    def perform(self, step: Step) -> None:
        try:
            self.note(f"# {step.where}")
            getattr(self, f"do_{step.verb}")(*step.arguments)
        except ValueError as error:
            raise StepError(f"{step.where}: {error}") from None
        except (StepError, TimeoutError) as error:
            raise type(error)(f"{step.where}: tick {self.ticks}: {error}") from None
        self.report["steps"].append({"step": step.where, "tick": self.ticks})

    def play(self, steps: list[Step]) -> None:
        try:
            for step in steps:
                self.perform(step)
        except StepError:
            if self.process.child.poll() is None:
                self.do_screenshot("failure")
            raise
        self.report.update(memory_mib(self.process.child.pid))

    def note(self, line: str) -> None:
        if self.tracing:
            with self.game.output.open("a", encoding="utf-8") as trace:
                trace.write(f"{line}\n")

    def advance(self, count: int) -> None:
        self.ticks += count
        deadline = self.origin + self.ticks * 1_000_000 // TICKS_PER_SECOND
        if self.now < deadline:
            self.now = self.process.run_until(deadline)

    def do_frames(self, count: int) -> None:
        if not self.tracing:
            return self.advance(count)
        trace = self.game.output
        for _ in range(count):
            without_heading = trace.stat().st_size
            self.note(f"# tick {self.ticks}")
            with_heading = trace.stat().st_size
            self.advance(1)
            if trace.stat().st_size == with_heading:
                os.truncate(trace, without_heading)

    def do_wait(self, duration: float) -> None:
        self.do_frames(round(duration * TICKS_PER_SECOND))

    def do_timeout(self, duration: float) -> None:
        self.patience = duration

    def await_(self, look: Callable[[], Any], satisfied: Callable[[Any], object]) -> None:
        last_tick = self.ticks + round(self.patience * TICKS_PER_SECOND)
        while not satisfied(seen := look()):
            if self.ticks >= last_tick:
                raise StepError(f"waited {self.patience:g} s; the last look gave {seen}")
            self.do_frames(1)

    def do_untilvar(self, name: str, wanted: int) -> None:
        self.await_(lambda: self.game.variable(name), lambda seen: seen == wanted)

    def do_untilpixel(self, x: int, y: int, wanted: bytes) -> None:
        self.await_(
            lambda: self.game.pixel(x, y).hex(),
            lambda seen: all(
                abs(a - b) <= 12 for a, b in zip(bytes.fromhex(seen), wanted, strict=True)
            ),
        )

    def do_until(self, wanted: re.Pattern[str], line: str) -> None:
        self.await_(lambda: self.command(line), wanted.search)

    def do_expectvar(self, name: str, wanted: int) -> None:
        if (seen := self.game.variable(name)) != wanted:
            raise StepError(f"it is {seen}")

    def do_expect(self, wanted: re.Pattern[str], line: str) -> None:
        if not wanted.search(seen := self.command(line)):
            raise StepError(f"the output is {seen.rstrip()}")

    def do_pointer(self, x: int, y: int) -> None:
        self.process.send_event(struct.pack("<I16x2i", self.MOTION, x, y))

    def do_press(self, number: int) -> None:
        self.process.send_event(struct.pack("<I12x2B", self.BUTTON_DOWN, number, True))

    def do_release(self, number: int) -> None:
        self.process.send_event(struct.pack("<I12x2B", self.BUTTON_UP, number, False))

    def do_move(self, x: int, y: int) -> None:
        self.do_pointer(x, y)
        self.do_frames(self.input_ticks)

    def click(self, x: int, y: int, number: int, times: int = 1) -> None:
        self.do_move(x, y)
        for act in [self.do_press, self.do_release] * times:
            act(number)
            self.do_frames(self.input_ticks)

    def do_click(self, x: int, y: int) -> None:
        self.click(x, y, BUTTONS["left"])

    def do_rightclick(self, x: int, y: int) -> None:
        self.click(x, y, BUTTONS["right"])

    def do_doubleclick(self, x: int, y: int) -> None:
        self.click(x, y, BUTTONS["left"], 2)

    def send_key(self, kind: int, symbol: int, character: str = "") -> None:
        down, bit = kind == self.KEY_DOWN, MODIFIER_BITS.get(symbol, 0)
        self.modifiers = self.modifiers | bit if down else self.modifiers & ~bit
        fields = (kind, down, symbol, self.modifiers, character.encode())
        self.process.send_event(struct.pack("<I8xB7xIH2x4s", *fields))

    def do_keydown(self, pressed: Key) -> None:
        for modifier in pressed.held:
            self.send_key(self.KEY_DOWN, modifier)
        self.send_key(self.KEY_DOWN, pressed.symbol, pressed.character)

    def do_keyup(self, released: Key) -> None:
        for symbol in (released.symbol, *released.held):
            self.send_key(self.KEY_UP, symbol)

    def do_key(self, tapped: Key) -> None:
        for act in (self.do_keydown, self.do_keyup):
            act(tapped)
            self.do_frames(self.input_ticks)

    def do_type(self, text: str) -> None:
        for character in text:
            self.do_key(typed(character))

    def command(self, line: str) -> str:
        match line.split():
            case ["var", *names]:
                return self.game.describe(names)
            case ["globals"]:
                return self.game.describe(self.game.global_names())
            case ["globals", count] if count.isdecimal():
                return self.game.describe(self.game.global_names()[: int(count)])
            case ["pixels"]:
                return f"{md5(self.game.screen().rgb())}\n"
            case ["ticks"]:
                return f"{self.ticks}\n"
        return self.game.command(line)

    def do_console(self, line: str) -> None:
        output = self.command(line)
        with (self.out / "console.txt").open("a", encoding="utf-8") as transcript:
            transcript.write(f"> {line}\n{output}")

    def do_dump(self, name: str, line: str) -> None:
        (self.out / f"{name}.txt").write_text(self.command(line), encoding="utf-8")

    def do_screenshot(self, name: str) -> None:
        self.game.screen().write(self.out / f"{name}.png")

    def do_seed(self, _seed: int) -> None:
        """It took effect at launch."""

    def do_trace(self, name: str, subjects: str) -> None:
        self.do_untrace()
        file = self.out / f"{name}.txt"
        file.write_bytes(b"")
        self.game.print_to(file)
        self.tracing = True
        self.game.start_trace(subjects.split())

    def do_untrace(self) -> None:
        if self.tracing:
            self.game.stop_trace()
            self.game.print_to(self.process.log)
            self.tracing = False

    def do_measure(self, name: str, duration: float) -> None:
        def sample() -> tuple[float, float, float]:
            (frames,) = self.process.unpack("<Q", self.process.shared + Shared.FRAMES)
            return time.monotonic(), 1000 * cpu_seconds(self.process.child.pid), frames

        before = sample()
        self.do_wait(duration)
        elapsed, cpu_ms, frames = (new - old for old, new in zip(before, sample(), strict=True))
        self.report["measurements"][name] = {
            "real_seconds": round(elapsed, 3),
            "frames": frames,
            "cpu_ms_per_game_second": round(cpu_ms / max(duration, 0.001), 1),
            "load_average": round(os.getloadavg()[0], 1),
            **memory_mib(self.process.child.pid),
        }
