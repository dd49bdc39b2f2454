// The lists of secrets: what the page sets, and how it knows a word's spelling.
//
// An entry is as its list writes it, such as "Straße" or "Kung Fu Panda 2".

import { cellsOf, fitsBoard, WORD_ON_BOARD, wordsOn } from "./boards.js";
import { secrets, written } from "./document.js";

// Adds the entries to what a solver knows. They never choose its letters.
export function withSecrets(solver) {
  const spellings = new Map(); // the entries for each text as it is played
  for (const entry of Object.keys(secrets.any)) {
    const letters = cellsOf(entry, solver).map((cell) => cell.letters || " ");
    const played = wordsOn(letters.join("")).join(" ");
    spellings.set(played, [...(spellings.get(played) ?? []), entry]);
  }
  const phrases = [...spellings.keys()];
  const words = [...new Set(phrases.flatMap(wordsOn))];
  const lengths = new Set(words.map((word) => [...word].length));
  const spelling = (board) => spellings.get(wordsOn(board).join(" "))?.join(" / ");

  function onlyEntry(board, guessed) {
    const shown = wordsOn(board).join(" ");
    const [phrase, another] = phrases.filter((each) => fitsBoard(each, shown, guessed));
    const parts = phrase && !another && wordsOn(phrase);
    return parts ? board.replace(WORD_ON_BOARD, () => parts.shift()) : null;
  }

  return {
    ...solver,
    spelt: (board) =>
      spelling(board) ?? board.replace(/[^ ]+/g, (word) => spelling(word) ?? written(word)),
    knowsLength: (length) => lengths.has(length) || solver.knowsLength(length),
    think(board, guessed, free, seed, lost) {
      const thought = solver.think(board, guessed, free, seed, lost);
      return {
        ...thought,
        word: thought.word ?? (lost ? onlyEntry(board, guessed) : null),
        rulesOut: (shown) =>
          thought.rulesOut(shown) && !words.some((word) => fitsBoard(word, shown, guessed)),
      };
    },
  };
}

// An entry by its odds, and none of the `earlier` games' while others are left.
export function drawn(difficulty, earlier) {
  const all = Object.entries(secrets[difficulty]);
  const unused = all.filter(([entry]) => !earlier.some(({ secret }) => secret == entry));
  const pool = unused.length ? unused : all;
  let left = Math.random() * pool.reduce((sum, [, odds]) => sum + odds, 0);
  return (pool.find(([, odds]) => (left -= odds) < 0) ?? pool[0])[0];
}
