// The solver that walks the trees. Like the player, it takes one path to choose a letter.
//
// A solver's `think` gives the `letter` to ask about, the `word` that it has in mind, if any, and
// `rulesOut`, which says of a word on the board whether it is sure that none of its own fits there.

import { fitsBoard } from "./boards.js";
import { areTreesWhole } from "./document.js";

export function walker(player) {
  player.check();
  const drawn = (seed) => player.seeded?.(seed) ?? player; // of a mix, one tree for each length
  return {
    alphabet: player.alphabet,
    playsAs: player._file.playsAs,
    knowsLength: (length) => drawn(0)._file.root(length) != null,
    think(board, guessed, free, seed) {
      const trees = drawn(seed);
      const rulesOut = (shown) => areTreesWhole && !holdsFit(trees, shown, guessed);
      // A tree needs every place of a letter, and asking for the rest of them costs no life.
      if (free) return { letter: [...free][0], rulesOut };
      const game = trees.game(board, guessed);
      return { letter: game.guess(), word: game.word, rulesOut };
    },
  };
}

// Whether a word that the trees name fits. It follows every edge that the answers leave open.
function holdsFit(trees, shown, guessed) {
  const wanted = [...shown];
  const filled = (path, cells) => path.replace(/_/g, () => cells.shift());

  function below({ rest, letter, edges }, path) {
    if (rest) return fitsBoard(filled(path, [...rest]), shown, guessed);
    const isOpen = (cell, at) =>
      (wanted[at] == "_" && !guessed.includes(letter)) ||
      (cell == letter) == (wanted[at] == letter);
    for (const [pattern, node] of edges()) {
      const cells = [...pattern].map((digit) => (digit == "1" ? letter : "_"));
      const next = filled(path, cells);
      if ([...next].every(isOpen) && below(node(), next)) return true;
    }
    return false;
  }

  const root = trees._file.root(wanted.length);
  return root != null && below(root, "_".repeat(wanted.length));
}
