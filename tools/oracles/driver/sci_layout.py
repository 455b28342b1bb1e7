"""Where the SCI engine's functions and data are in the one supported executable."""

from enum import IntEnum

# These two are in ScummVM's order, which gives each its number.
VERSIONS = ["none", "0-early", "0-late", "01", "1-ega", "1-early", "1-middle", "1-late", "1.1"]
RESOURCE_TYPES = [
    "view",
    "pic",
    "script",
    "text",
    "sound",
    "memory",
    "vocab",
    "font",
    "cursor",
    "patch",
    "bitmap",
    "palette",
    "cdaudio",
    "audio",
    "sync",
    "message",
    "map",
    "heap",
]


class At(IntEnum):
    """Offsets in the executable, found from the messages that each function prints."""

    ENGINE = 0x5123DA0  # g_sci
    SYSTEM = 0x5257CF8  # g_system
    FAN_EDITION = 0x4993A00  # the first 'sci-fanmade' row of the table of editions
    GAME_START = 0x2207589  # in SciEngine::runGame, after its first look at the clock
    FIND_RESOURCE = 0x22AD950  # ResourceManager::findResource
    DRAW_PICTURE = 0x2283FF0  # GfxPaint16::kernelDrawPicture
    GET_VIEW = 0x2276410  # GfxCache::getView
    GET_CEL = 0x229E840  # GfxView::getBitmap
    VERSION = 0x22AB3E0  # getSciVersion
    WARNING = 0x35A0A80  # warning
    SKIP_PATCHED_VIEW = 0x22AFBFF  # a jump in ResourceManager::detectViewType
    AFTER_KERNEL_CALL = 0x226FEAA  # in run_vm


# In run_vm, the calls of `error` that say 'signature mismatch'. Two words are pushed at each.
SIGNATURE_ERRORS = (0x2270F29, 0x2271226, 0x227139C)


class Member(IntEnum):
    """Offsets in objects. The first group is in SciEngine."""

    VIEW_CACHE = 0x98
    PALETTE = 0xC8
    PAINTER = 0xD8
    PORTS = 0xE0
    SCREEN = 0xE8
    RESOURCES = 0x1E8
    STATE = 0x1F8
    CONSOLE = 0x228

    STATE_GLOBALS = 0xF0
    STATE_GLOBAL_COUNT = 0x138
    SCREEN_MAPS = 0x228  # visual, priority, control
    PALETTE_COLOURS = 0x10C  # 256 of: used, red, green, blue
    PORTS_PICTURE_WINDOW = 0x10
    WINDOW_TOP = 0xA
    VIEW_LOOPS = 0x34  # a count, then a pointer
    VIEW_HAS_COLOURS = 0x40
    VIEW_COLOURS = 0x148
    SYSTEM_HIDE_OVERLAY = 0x180  # in the table of virtual functions


LOOP_SIZE, CEL_SIZE = 24, 88
