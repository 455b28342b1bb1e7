"""The steps file, and the kinds of argument that steps and options take."""

import re
import shlex
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from driver.system import UsageError

Signatures = Mapping[str, Sequence[Callable[[str], Any]]]


def signed(number: int) -> int:
    return (number + 0x8000) % 0x10000 - 0x8000


def word(text: str) -> int:
    flags = {"false": 0, "true": 1}
    number = flags[text] if text in flags else int(text)
    if not -0x8000 <= number <= 0xFFFF:
        raise ValueError(f"{text} does not fit in 16 bits")
    return signed(number)


def file_name(text: str) -> str:
    if not re.fullmatch(r"\w[\w.-]*", text):
        raise ValueError(f"'{text}' is not a plain file name")
    return re.sub(r"\.(png|txt)$", "", text)


def seconds(text: str) -> float:
    if not 0 <= float(text) < 1e6:
        raise ValueError(f"'{text}' is not a duration")
    return float(text)


def below(limit: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not 0 <= int(text) < limit:
            raise ValueError(f"{text} is outside 0..{limit - 1}")
        return int(text)

    return number


def colour(text: str) -> bytes:
    if not re.fullmatch(r"[0-9a-fA-F]{6}", text):
        raise ValueError(f"'{text}' is not an RRGGBB colour")
    return bytes.fromhex(text)


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.MULTILINE)


def rest(text: str) -> str:
    """As the last parameter of a step, this takes the rest of the line."""
    return text


def setting(text: str) -> tuple[str, str]:
    name, value = text.split("=", 1)
    return name, value


@dataclass(frozen=True)
class Step:
    where: str
    verb: str
    arguments: list[Any]


def parse_step(where: str, line: list[str], signatures: Signatures) -> Step:
    verb, *words = line if line[0].lower() in signatures else ["console", *line]
    verb = verb.lower()
    parsers = signatures[verb]
    last = len(parsers) - 1
    if verb == "trace" and len(words) == 1:
        words.append("")
    if rest in parsers and len(words) > last:
        words = [*words[:last], " ".join(words[last:])]
    if len(words) != len(parsers):
        raise ValueError(f"takes {len(parsers)} argument(s)")
    return Step(where, verb, [parse(text) for parse, text in zip(parsers, words, strict=True)])


def read_steps(file: Path, signatures: Signatures) -> list[Step]:
    steps: list[Step] = []
    for number, line in enumerate(file.read_text(errors="replace").splitlines(), 1):
        where = f"{file.name}:{number}: {line.strip()}"
        try:
            if words := shlex.split(line, comments=True):
                step = parse_step(where, words, signatures)
                if step.verb == "quit":
                    break
                if step.verb == "seed" and steps:
                    raise ValueError("must be the first step")
                steps.append(step)
        except (ValueError, re.error) as error:
            raise UsageError(f"{where}: {error}") from None
    return steps
