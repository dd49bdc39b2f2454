// The solver that walks the trees, and what the trees' file says of its letters.

import { Player } from "../../../../player/js/hangman.js";
import { embeddedFile } from "./document.js";
import { favourite } from "./favourite.js";

export function openWalker() {
  const player = new Player(embeddedFile("trees"));
  player.check();
  const { alphabet, _file: file } = player;
  const isFolded = ([char, letters]) => char != letters && char == char.toLowerCase();
  return {
    player,
    alphabet,
    folds: Object.entries(file.playsAs).filter(isFolded), // as [é, e] or [œ, oe]
    knowsLength: (length) => file.root(length) != null,
    think({ board, guessed }, lost) {
      if ([...alphabet].every((letter) => guessed.includes(letter))) return {};
      const game = player.game(board, guessed);
      return { letter: game.guess(), word: lost ? favourite(file, board, guessed) : game.word };
    },
  };
}
