// The solver that walks the trees. Like the player, it takes one path and never turns back.
//
// A solver's `think` gives the `letter` to ask about, the `word` that it has in mind, if any, and
// `rulesOut`, which says of a word on the board whether it is sure that none of its own fits there.

import { fitsBoard, shownOf } from "./boards.js";
import { areTreesWhole } from "./document.js";

export function walker(player) {
  player.check();
  const drawn = (seed) => player.seeded?.(seed) ?? player; // of a mix, one tree for each length
  return {
    alphabet: player.alphabet,
    playsAs: player._file.playsAs,
    knowsLength: (length) => drawn(0)._file.root(length) != null,
    think(board, guessed, free, seed) {
      // A tree needs every place of a letter, and asking for the rest of them costs no life.
      if (free) return { letter: [...free][0], rulesOut: () => false };
      const trees = drawn(seed);
      const game = trees.game(board, guessed);
      const rulesOut = (shown) => areTreesWhole && endsInMisfit(trees, shown, guessed);
      return { letter: game.guess(), word: game.word, rulesOut };
    },
  };
}

// Whether the answers to the tree's own questions lead to a leaf that the other answers deny. In a
// whole tree that leaf was the last candidate; in a pruned one it stands for many.
function endsInMisfit(trees, shown, guessed) {
  const game = trees.game([...shown].length);
  while (!game.word && guessed.includes(game.guess()))
    game.answer(shownOf(shown, game.guessed + game.guess()));
  return Boolean(game.word) && !fitsBoard(game.word, shown, guessed);
}
