"""Errors, child processes, and the start and end of every driver."""

import ctypes
import os
import re
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn

SEARCH_PATH = os.pathsep.join([os.environ.get("PATH", os.defpath), "/usr/games"])


class UsageError(Exception):
    """The run cannot start."""


class StepError(Exception):
    """The run started and could not finish."""


@contextmanager
def child(argv: Sequence[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """A process that ends with the block, or with this program if that is killed."""
    pr_set_pdeathsig = 1
    libc = ctypes.CDLL(None)
    # Xvfb needs SIGTERM to remove its socket; ScummVM takes SIGTERM as a mere request.
    stop = signal.SIGTERM if Path(argv[0]).name == "Xvfb" else signal.SIGKILL
    process = subprocess.Popen(
        argv,
        stdin=subprocess.DEVNULL,
        preexec_fn=lambda: libc.prctl(pr_set_pdeathsig, int(stop)),
        **options,
    )
    try:
        yield process
    finally:
        process.send_signal(stop)
        try:
            process.wait(5)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def memory_mib(pid: int) -> dict[str, float]:
    sizes = dict(re.findall(r"(\w+):\s+(\d+) kB", Path(f"/proc/{pid}/status").read_text()))
    names = {"peak_resident_mib": "VmHWM", "private_resident_mib": "RssAnon"}
    return {name: round(int(sizes[field]) / 1024, 1) for name, field in names.items()}


def write_ini(file: Path, sections: Mapping[str, Mapping[str, object]]) -> None:
    lines = []
    for section, values in sections.items():
        lines += [f"[{section}]", *(f"{name}={value}" for name, value in values.items())]
    file.write_text("\n".join(lines) + "\n")


def isolated_environment(scratch: Path) -> dict[str, str]:
    """Keeps ScummVM away from the user's files, desktop and speakers."""
    return {
        "HOME": str(scratch),
        "XDG_RUNTIME_DIR": str(scratch),
        "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        "SPEECHD_CMD": "/bin/false",
        "SDL_AUDIODRIVER": "dummy",
        "SDL_RENDER_DRIVER": "software",
    }


def interrupt(number: int, _frame: object) -> NoReturn:
    raise TimeoutError("--timeout reached" if number == signal.SIGALRM else "interrupted")


def run(play: Callable[[], None], timeout: float) -> int:
    """Plays for at most `timeout` seconds, and gives the exit status."""
    for number in (signal.SIGALRM, signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, interrupt)
    signal.setitimer(signal.ITIMER_REAL, max(timeout, 0.001))
    try:
        play()
    except (UsageError, OSError, StepError) as error:
        print(f"{Path(sys.argv[0]).name}: {error}", file=sys.stderr)
        return 1 if isinstance(error, StepError | TimeoutError) else 2
    return 0
