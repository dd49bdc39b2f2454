"""The play page: one HTML file that holds the trees, the player and the game."""

from treegen.exporting.payload import Payload
from treegen.exporting.rendering import player_source, render


def play_page(payload: Payload) -> str:
    return render("web/page.html", payload, module=player_source("js/hangman.js"))
