// The solver that walks the trees. Like the player, it takes one path and never turns back.
//
// A solver's `think` gives the `letter` to ask about, whether some word that it knows `fits`, and
// the `word` that it has in mind, if any.

export function walker(player) {
  player.check();
  const drawn = (seed) => player.seeded?.(seed) ?? player; // of a mix, one tree for each length
  return {
    player,
    alphabet: player.alphabet,
    playsAs: player._file.playsAs,
    knowsLength: (length) => drawn(0)._file.root(length) != null,
    think(board, guessed, free, seed, lost) {
      // A tree needs every place of a letter, and asking for the rest of them costs no life.
      if (free) return { letter: [...free][0], fits: true };
      const trees = drawn(seed);
      const game = trees.game(board, guessed);
      let fits = true;
      const likeliest = board.replace(/[^ '-]*_[^ '-]*/g, (shown) => {
        const cells = [...shown];
        const { word, isSure } = firstWord(trees._file.root(cells.length), cells, guessed);
        if (!word && isSure) fits = false;
        return word ?? shown;
      });
      const word = lost && !likeliest.includes("_") ? likeliest : game.word;
      return { letter: game.guess(), word, fits };
    },
  };
}

// `build` stores each question's branches in the order of their heaviest words, so the first
// branches that agree with the board lead to the likeliest word. There is no `word` if that path
// leaves the tree or ends in a misfit. It `isSure` if the answers left no other path.
function firstWord(node, shown, guessed) {
  const fits = (letter, at) => shown[at] == (guessed.includes(letter) ? letter : "_");
  const word = [];
  let blanks = [...shown.keys()];
  let isSure = true;
  while (node?.letter) {
    const { letter, edges } = node;
    const agrees = ([pattern]) =>
      blanks.every((at, i) => (pattern[i] == "1" ? fits(letter, at) : shown[at] != letter));
    const [pattern, child] = [...edges()].find(agrees) ?? [];
    isSure &&= guessed.includes(letter);
    if (!child) return { isSure };
    blanks.forEach((at) => (word[at] = letter)); // a later letter replaces those that stay blank
    blanks = blanks.filter((_, i) => pattern[i] == "0");
    node = child();
  }
  if (!node) return { isSure };
  blanks.forEach((at, i) => (word[at] = node.rest[i]));
  return { word: word.every(fits) ? word.join("") : null, isSure };
}
