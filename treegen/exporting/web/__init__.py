"""The play page: one HTML file that holds the trees, the player and the game."""

import re
import unicodedata
from collections import Counter
from pathlib import Path

from treegen.core.credit import Credit, joint_credit
from treegen.exporting.payload import Payload
from treegen.exporting.rendering import render
from treegen.exporting.web.bundling import bundle
from treegen.exporting.web.texts import page_texts
from treegen.format.opened import open_file

_SCRIPTS = Path(__file__).with_name("scripts")
_LINK = re.compile(r"""(https?://[^\s<>"]*[\w/])""")  # less any punctuation that follows it


def play_page(payload: Payload) -> str:
    """Raises TreegenError if the payload's texts are wrong."""
    letters = open_file(payload.data).alphabet.letters
    kinds = Counter(map(unicodedata.bidirectional, letters))
    credit = joint_credit(map(Credit.of, (payload.credit, payload.hints_credit))).full
    return render(
        "web/page.html",
        payload,
        credit_parts=_LINK.split(credit),
        texts=page_texts(payload.texts),
        board_direction="rtl" if kinds["R"] + kinds["AL"] > kinds["L"] else "ltr",
        script=bundle(_SCRIPTS / ("hinted.js" if payload.hints else "walking.js")),
    )
