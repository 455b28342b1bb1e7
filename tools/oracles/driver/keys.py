"""Names of keys and buttons, as SDL's codes."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Key:
    """SDL's code for a key, the modifier keys held with it, and the character it types."""

    symbol: int
    held: tuple[int, ...] = ()
    character: str = ""


def scanned(code: int) -> int:
    return 1 << 30 | code


CONTROL, SHIFT, ALT = scanned(224), scanned(225), scanned(226)
MODIFIER_BITS = {SHIFT: 0x01, CONTROL: 0x40, ALT: 0x100}
MODIFIERS = {"shift": SHIFT, "control": CONTROL, "ctrl": CONTROL, "alt": ALT}
CONTROL_CODES = {"backspace": 8, "tab": 9, "return": 13, "escape": 27, "delete": 127}
EDITING_KEYS = {"insert": 73, "home": 74, "page_up": 75, "end": 77, "page_down": 78, "kp_enter": 88}
ARROW_KEYS = {"right": 79, "left": 80, "down": 81, "up": 82}
NAMED_KEYS = {
    **CONTROL_CODES,
    **{name: scanned(code) for name, code in (EDITING_KEYS | ARROW_KEYS).items()},
    **{f"f{number}": scanned(57 + number) for number in range(1, 13)},
    **{f"kp_{digit}": scanned(89 + index) for index, digit in enumerate("1234567890")},
    **MODIFIERS,
}
NAMED_CHARACTERS = {"space": " ", "plus": "+", "minus": "-", "period": ".", "comma": ","}
UNSHIFTED = dict(zip('~!@#$%^&*()_+{}|:"<>?', "`1234567890-=[]\\;',./", strict=True))
BUTTONS = {"left": 1, "middle": 2, "right": 3}


def typed(character: str) -> Key:
    """The key that types a character on a US keyboard."""
    plain = UNSHIFTED.get(character, character.lower()[0])
    return Key(ord(plain), () if plain == character else (SHIFT,), character)


def key(text: str) -> Key:
    *prefixes, name = re.split(r"\+(?=.)", text)
    name = NAMED_CHARACTERS.get(name.lower(), name)
    known = len(name) == 1 or name.lower() in NAMED_KEYS
    if not known or any(prefix.lower() not in MODIFIERS for prefix in prefixes):
        raise ValueError(f"'{text}' is not a key")
    plain = typed(name) if len(name) == 1 else Key(NAMED_KEYS[name.lower()])
    held = tuple(MODIFIERS[prefix.lower()] for prefix in prefixes)
    character = plain.character.upper() if held == (SHIFT,) else "" if held else plain.character
    return Key(plain.symbol, held + plain.held, character)


def button(text: str) -> int:
    if text.lower() not in BUTTONS:
        raise ValueError(f"'{text}' is not left, middle or right")
    return BUTTONS[text.lower()]
