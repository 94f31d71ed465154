"""A step in building the wheel: compile the catalogues in locale/, with no need for gettext, and pack them."""

from pathlib import Path
from typing import Any

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Translations(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for catalogue in Path(self.root, "locale").glob("*/LC_MESSAGES/*.po"):
            compiled = catalogue.with_suffix(".mo")
            polib.pofile(str(catalogue)).save_as_mofile(str(compiled))
            build_data["force_include"][str(compiled)] = f"config/_assets/{compiled.relative_to(self.root).as_posix()}"
