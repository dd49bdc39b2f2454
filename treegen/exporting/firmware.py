"""What the C player needs of a device for a file: its settings, and about how much flash."""

from typing import NamedTuple

from treegen.exporting.payload import Payload

UNO_FLASH = 32_256  # beside its bootloader


class Flash(NamedTuple):
    """Bytes of code, with -Os."""

    cortex_m0: int
    avr: int
    sketch: int  # the Console example on an Uno, with Serial


_PLAYER = Flash(4970, 7110, 7470)
_SETTINGS = {"MIX": Flash(120, 370, 480), "MARKS": Flash(120, 140, 140)}  # what each adds


def settings_for(payload: Payload) -> dict[str, bool]:
    """Those of hangman.h that depend on the file."""
    file = payload.file
    is_english = file.meta.language in (None, "en") and file.alphabet.letters.isascii()
    return {"MIX": payload.mix, "MARKS": not is_english}


def flash_note(payload: Payload, target: str) -> str:
    added = [_SETTINGS[name] for name, is_set in settings_for(payload).items() if is_set]
    code, data = Flash(*map(sum, zip(_PLAYER, *added, strict=True))), len(payload.data)
    note = (
        f"Flash: the data takes {data:,} bytes, and the whole player about "
        f"{round(code.cortex_m0, -2):,} on a Cortex-M0 or {round(code.avr, -2):,} on an AVR."
    )
    if target != "arduino":
        return note
    if data + code.sketch > UNO_FLASH:
        return f"{note} The Console example will not fit an Uno: see `build --max-bytes`."
    total = round(data + code.sketch, -1)
    return f"{note} The Console example takes about {total:,} of an Uno's {UNO_FLASH:,}."
