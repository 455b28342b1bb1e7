"""The checksums of an SCI game's `static.json`."""

import struct
from collections.abc import Callable
from pathlib import Path
from typing import Any

from driver.files import json_tables, md5
from driver.process import CopyEnded
from driver.sci_game import SciGame
from driver.sci_layout import RESOURCE_TYPES


class Survey:
    """Checksums of every resource, picture and view, and if wanted the things themselves."""

    def __init__(self, game: SciGame, export: Path | None) -> None:
        self.game = game
        self.export = export
        self.failures: dict[str, str] = {}

    def file(self, folder: str, name: str) -> Path | None:
        if self.export is None:
            return None
        (self.export / folder).mkdir(parents=True, exist_ok=True)
        return self.export / folder / name

    def each(self, kind: str, describe: Callable[[str, int], Any], per_copy: int) -> dict[int, Any]:
        results, pending = {}, self.game.numbers(kind)
        while pending:
            try:
                with self.game.process.copy():
                    for number in pending[:per_copy]:
                        pending.remove(number)
                        results[number] = describe(kind, number)
            except CopyEnded:
                self.failures[f"{kind}.{number}"] = "ScummVM stops with an error"
        return {number: result for number, result in results.items() if result is not None}

    def resource(self, kind: str, number: int) -> tuple[int, str] | None:
        data = self.game.resource(kind, number)
        if data is None:
            self.failures[f"{kind}.{number}"] = "ScummVM cannot load it"
            return None
        if file := self.file("resources", f"{kind}.{number}"):
            file.write_bytes(data)
        return len(data), md5(data)

    def picture(self, _kind: str, number: int) -> dict[str, str]:
        self.game.draw_picture(number)
        maps = self.game.maps()
        for name, image in maps.items():
            if file := self.file("pictures", f"{number}-{name}.png"):
                image.write(file)
        visual = maps.pop("visual")
        others = {name: md5(image.pixels) for name, image in maps.items()}
        return {"visual": md5(visual.rgb()), "index": md5(visual.pixels), **others}

    def view(self, _kind: str, number: int) -> dict[str, Any]:
        loops, data = self.game.cels(number), bytearray()
        for loop, images in enumerate(loops):
            for cel, image in enumerate(images):
                data += (
                    struct.pack("<2HB", image.width, image.height, image.transparent) + image.pixels
                )
                if image.pixels and (file := self.file("cels", f"{number}-{loop}-{cel}.png")):
                    image.write(file)
        return {"cels": [len(images) for images in loops], "md5": md5(bytes(data))}

    def text(self) -> str:
        tables: dict[str, dict[Any, Any]] = {
            "resources": {
                f"{kind}.{number}": entry
                for kind in RESOURCE_TYPES
                for number, entry in self.each(kind, self.resource, 1000).items()
            },
            "pictures": self.each("pic", self.picture, 1),
            "views": self.each("view", self.view, 40),
            "failures": self.failures,
        }
        head = {"sci_version": self.game.version(), "picture_top": self.game.picture_top()}
        return json_tables(head, tables)
