// The word to name when the lives run out before the walk has reached a leaf.
//
// `build` stores each question's branches in the order of their heaviest words, so the first
// branches lead to the likeliest word. This takes that one path, and never turns back.

// The word or phrase, or null if a word's path leaves its tree or ends in a word that does not fit.
export function favourite(file, board, guessed) {
  const text = board.replace(/[^ '-]+/g, (shown) => firstWord(file, [...shown], guessed) ?? shown);
  return text.includes("_") ? null : text;
}

function firstWord(file, shown, guessed) {
  const fits = (letter, at) => shown[at] == (guessed.includes(letter) ? letter : "_");
  const word = [];
  let blanks = [...shown.keys()];
  let node = file.root(shown.length);
  while (node?.letter) {
    const { letter, edges } = node;
    const agrees = ([pattern]) =>
      blanks.every((at, i) => (pattern[i] == "1" ? fits(letter, at) : shown[at] != letter));
    const [pattern, child] = [...edges()].find(agrees) ?? [];
    if (!child) return null;
    blanks.forEach((at) => (word[at] = letter)); // a later letter replaces those that stay blank
    blanks = blanks.filter((_, i) => pattern[i] == "0");
    node = child();
  }
  if (!node) return null;
  blanks.forEach((at, i) => (word[at] = node.rest[i]));
  return word.every(fits) ? word.join("") : null;
}
