"""Where the SCUMM engine's functions and data are in the one supported executable."""

from enum import IntEnum


class At(IntEnum):
    """Offsets in the executable, found from the messages that each function prints."""

    ENGINE = 0x4D6AD58  # g_scumm
    GAME_START = 0x896F03  # in ScummEngine::go, after its look at the clock
    ALLOCATE = 0x837F30  # calloc
    RESOURCE = 0x9DD600  # ScummEngine::getResourceAddress
    OBJECT_NAME = 0x9AFE20  # ScummEngine::getObjOrActorName
    ENTER_ROOM = 0x9DE2E0  # ScummEngine::startScene
    RUN_ENTRY_SCRIPT = 0xA0F530  # ScummEngine::runEntryScript
    RUN_EXIT_SCRIPT = 0xA0F2C0  # ScummEngine::runExitScript
    DRAW_STRIPS = 0x976A50  # ScummEngine::redrawBGStrip


class Member(IntEnum):
    """Offsets in objects. The first group is in ScummEngine."""

    DEBUGGER = 0x88
    VERBS = 0xC0
    VERSION = 0xE9
    PAINTER = 0x118
    ACTOR_COUNT = 0x36A1
    ACTORS = 0x36A8
    INVENTORY = 0x36C0
    GLOBALS = 0x36E0
    BITS = 0x36E8
    GLOBAL_COUNT = 0x36F0
    BIT_COUNT = 0x36F4
    OBJECT_COUNT = 0x36FC
    VERB_COUNT = 0x3704
    INVENTORY_COUNT = 0x370C
    ROOM = 0x57B4
    OBJECT_OWNERS = 0x7FE0
    OBJECT_STATES = 0x7FF0
    ROOM_SIZE = 0x80FC  # height, width
    STAGE = 0x8110  # the part of the screen that shows the room
    FIRST_STRIP = 0x8710
    PALETTE = 0xE310

    STAGE_LEFT = 0x22
    STAGE_BACKGROUND = 0x28
    PAINTER_PLANES = 0x2C  # a count, then where each starts in the mask buffer


class Resource(IntEnum):
    ROOM = 1
    VERB = 8
    BUFFER = 10


ACTOR_FIELDS = {"x": "<16xh", "y": "<18xh", "room": "<36xB", "costume": "<34xH", "moving": "<51x?"}
VERB_LAYOUT = "<4h8xH4x?xBxHx?6x"  # box, number, is a picture, mode, where put away, is centred
EGO_VARIABLE = 1
MASK_BUFFER = 9
