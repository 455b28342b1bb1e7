"""Plays a Stark game in ScummVM's window, by the wall clock."""

import os
import re
import shutil
import signal
import subprocess
import time
from collections.abc import Callable
from itertools import groupby
from pathlib import Path
from typing import Any

from driver.stark_display import HEIGHT, WIDTH, Screen
from driver.steps import Signatures, Step, below, colour, file_name, pattern, rest, seconds
from driver.system import StepError, cpu_seconds, memory_mib

TARGET = "tlj"
CONSOLE_KEY = "F12"  # the stock Ctrl+Alt+D is missed when a frame is slow
POLL_SECONDS = 0.002
POSITION = (below(WIDTH), below(HEIGHT))
SIGNATURES: Signatures = {
    "wait": (seconds,),
    "frames": (int,),
    "move": POSITION,
    "click": POSITION,
    "rightclick": POSITION,
    "doubleclick": POSITION,
    "key": (str,),
    "console": (rest,),
    "dump": (file_name, rest),
    "until": (pattern, rest),
    "untilvar": (str, int),
    "untilpixel": (*POSITION, colour),
    "screenshot": (file_name,),
    "save": (file_name,),
    "measure": (str, seconds),
}


class Player:
    """A running ScummVM. Each step of the steps file is a do_* method."""

    BATCH_FILE = "job"
    REJECTED = "Unknown command or variable"
    CONSOLE_BORDER = slice(3 * 15, 3 * 17)
    SLIDE_SECONDS = 0.2
    DOUBLE_CLICK_SECONDS = 0.55

    def __init__(
        self,
        process: subprocess.Popen[bytes],
        xdotool: Callable[..., str],
        scratch: Path,
        out: Path,
        patience: float,
    ) -> None:
        self.process = process
        self.xdotool = xdotool
        self.scratch = scratch
        self.out = out
        self.patience = patience
        self.screen = Screen(scratch / "Xvfb_screen0")
        self.launched = time.monotonic()
        self.last_click = 0.0
        self.batches = 0
        self.report: dict[str, Any] = {"steps": [], "measurements": {}}

    def log(self) -> str:
        return (self.out / "scummvm.log").read_text("cp1252", errors="replace")

    def check_alive(self) -> None:
        if (status := self.process.poll()) is not None:
            cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
            recent = re.split(r"oracle-\d+-end\n", self.log())[-1].splitlines()
            tail = [line for line in recent if "Unable to load" not in line][-3:]
            raise StepError("\n".join([f"ScummVM ended ({cause}); see scummvm.log", *tail]))
        # These do not end ScummVM: it shows a message or the console, and waits.
        if fatal := re.search(r"^ERROR: .*|^.* failed to instantiate .*", self.log(), re.MULTILINE):
            raise StepError(f"ScummVM stopped with {fatal[0]}")

    def poll(self, done: Callable[[], object], limit: float, pause: float = POLL_SECONDS) -> bool:
        deadline = time.monotonic() + limit
        next_check = time.monotonic() + 0.2
        while not done():
            if time.monotonic() > next_check:
                self.check_alive()
                next_check = time.monotonic() + 0.2
            if time.monotonic() > deadline:
                return False
            time.sleep(pause)
        return True

    def await_(self, what: str, done: Callable[[], object], pause: float = POLL_SECONDS) -> None:
        if not self.poll(done, self.patience, pause):
            raise StepError(f"waited {self.patience:g} s for {what}")

    def boot(self) -> None:
        search = ("search", "--onlyvisible", "--class", "scummvm")

        def placed() -> bool:
            # With no window manager, the window grows to game size wherever it first appeared.
            geometry = self.xdotool(*search, "getwindowgeometry", check=False)
            if f"{WIDTH}x{HEIGHT}" in geometry and "Position: 0,0" not in geometry:
                self.xdotool(*search, "windowmove", "0", "0", check=False)
            return f"{WIDTH}x{HEIGHT}" in geometry and "Position: 0,0" in geometry

        def drawn() -> bool:
            row = self.screen.rgb(HEIGHT // 2, 1)
            return row != row[:3] * WIDTH

        self.await_("the game window", placed, 0.03)
        self.do_frames(3)  # ScummVM's own splash screen is drawn only once
        self.await_("the first picture", drawn)
        self.report["seconds_to_first_picture"] = self.elapsed()
        self.xdotool(*search, "windowfocus")
        self.do_move(WIDTH // 2, HEIGHT - 2)

    def elapsed(self) -> float:
        return round(time.monotonic() - self.launched, 3)

    def perform(self, step: Step) -> None:
        try:
            getattr(self, f"do_{step.verb}")(*step.arguments)
            self.check_alive()
        except StepError as error:
            raise StepError(f"{step.where}: {error}") from None
        self.report["steps"].append({"step": step.where, "done_at": self.elapsed()})

    def open_console(self) -> None:
        top_row, rejections = self.screen.rgb(0, 1), self.log().count(self.REJECTED)
        self.xdotool("key", CONSOLE_KEY)
        self.await_("the console to open", lambda: self.screen.rgb(0, 1) != top_row)
        self.do_wait(self.SLIDE_SECONDS)

        def answers() -> bool:
            # Keys are dropped while the console slides in, so knock with a non-command.
            self.xdotool("key", "z", "Return")
            return self.poll(lambda: self.log().count(self.REJECTED) > rejections, 0.5, 0.01)

        self.await_("the console to take input", answers)

    def close_console(self) -> None:
        border = self.screen.rgb(0, 1)[self.CONSOLE_BORDER]
        self.xdotool("key", "Escape")
        self.await_(
            "the console to close", lambda: self.screen.rgb(0, 1)[self.CONSOLE_BORDER] != border
        )
        self.do_frames(3)

    def run_in_console(self, line: str) -> str:
        """Have the console execute a file holding the command, and return what it printed."""
        self.batches += 1
        # Asking for two files that do not exist brackets the output in the log.
        begin, end = f"oracle-{self.batches}-begin", f"oracle-{self.batches}-end"
        (self.scratch / "extra" / self.BATCH_FILE).write_text(f"exec {begin}\n{line}\nexec {end}\n")
        self.open_console()
        self.xdotool("key", "--delay", "4", *"exec", "space", *self.BATCH_FILE, "Return")
        self.await_(f"'{line}' to finish", lambda: end in self.log(), 0.01)
        self.close_console()
        lines = self.log().split(begin)[1].split(end)[0].split("\n")[1:-1]
        if lines == [self.REJECTED]:
            raise StepError("the console does not know this command")
        runs = groupby(lines, key=lambda text: text.startswith("let "))
        return "".join(
            f"{text}\n" for is_let, run in runs for text in (sorted(run) if is_let else run)
        )

    def do_wait(self, duration: float) -> None:
        self.poll(lambda: False, duration, 0.01)

    def do_frames(self, count: int) -> None:
        for _ in range(count):
            self.screen.mark()
            self.await_("a frame", self.screen.redrawn)

    def do_move(self, x: int, y: int) -> None:
        self.xdotool("mousemove", str(x), str(y))
        self.do_frames(3)

    def press(self, x: int, y: int, *clicks: str) -> None:
        self.do_move(x, y)
        self.do_wait(self.last_click + self.DOUBLE_CLICK_SECONDS - time.monotonic())
        self.xdotool("click", *clicks)
        self.do_frames(3)
        self.last_click = time.monotonic()

    def do_click(self, x: int, y: int) -> None:
        self.press(x, y, "1")

    def do_rightclick(self, x: int, y: int) -> None:
        self.press(x, y, "3")

    def do_doubleclick(self, x: int, y: int) -> None:
        self.press(x, y, "--repeat", "2", "--delay", "40", "1")

    def do_key(self, name: str) -> None:
        self.xdotool("key", "--", name)
        self.do_frames(3)

    def do_console(self, line: str) -> None:
        output = self.run_in_console(line)
        with (self.out / "console.txt").open("a", encoding="utf-8") as transcript:
            transcript.write(f"> {line}\n{output}")

    def do_dump(self, name: str, line: str) -> None:
        (self.out / f"{name}.txt").write_text(self.run_in_console(line), encoding="utf-8")

    def do_until(self, wanted: re.Pattern[str], line: str) -> None:
        self.await_(f"{line} to match", lambda: wanted.search(self.run_in_console(line)), 0.7)

    def do_untilvar(self, name: str, value: int) -> None:
        wanted = pattern(rf"Knowledge - {re.escape(name)} - \(.*\)\nvalue: {value}$")
        self.do_until(wanted, "dumpKnowledge")

    def do_untilpixel(self, x: int, y: int, wanted: bytes) -> None:
        def matches() -> bool:
            seen = self.screen.rgb(y, 1)[3 * x : 3 * x + 3]
            return all(abs(a - b) <= 12 for a, b in zip(seen, wanted, strict=True))

        self.await_("the pixel", matches)

    def do_screenshot(self, name: str) -> None:
        self.do_frames(2)
        (self.out / f"{name}.png").write_bytes(self.screen.png())

    def do_save(self, name: str) -> None:
        slot = self.scratch / "saves" / f"{TARGET}-000.tlj"
        self.do_key("F2")
        self.do_click(120, 100)
        self.await_("a save (saving needs the player to have control)", slot.exists)
        self.do_frames(6)
        shutil.move(slot, self.out / f"{name}.tlj")

    def do_measure(self, name: str, duration: float) -> None:
        frames, cpu, started = 0, cpu_seconds(self.process.pid), time.monotonic()
        while not frames or time.monotonic() - started < duration:
            self.do_frames(1)
            frames += 1
        self.report["measurements"][name] = {
            "frames": frames,
            "seconds": round(time.monotonic() - started, 3),
            "cpu_ms_per_frame": round(1000 * (cpu_seconds(self.process.pid) - cpu) / frames, 2),
            "load_average": round(os.getloadavg()[0], 1),
            **memory_mib(self.process.pid),
        }
