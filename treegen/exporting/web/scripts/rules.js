// A game is plain data, and each move makes a new one. It is one of these:
//
//   Not started     { lengths: what is typed, given: the letters typed, by their places' names,
//                     difficulty: only if the page is to set the word }
//   The page asks   { board, guessed, seed: which tree of a mix it plays,
//                     draft: the board with the places that are tapped, typed: places' numbers,
//                     goingOn: after the last life, claim: the secret, while answers are checked }
//   The person asks { secret: as its list writes it, guessed, difficulty }
//
// A letter that is on the board but was never guessed was given free, and may hide elsewhere too.

import {
  blanked,
  cellsOf,
  doubleIn,
  isWithinLimits,
  lengthsOn,
  listableWords,
  placeNames,
  placesOf,
  readGiven,
  readLengths,
  readLetters,
  readPlaces,
  shownOf,
  tidied,
  wordsOn,
} from "./boards.js";
import { lives, secrets, written } from "./document.js";
import { drawn } from "./secrets.js";

export const setup = (difficulty) => ({ lengths: "", given: {}, difficulty });
export const unmarked = (game) => ({ ...game, draft: game.board, typed: "" });
export const isStarted = (game) => "guessed" in game;

// A game from the browser's storage, which may be damaged, or from a page with other trees.
// Throws unless it can be played.
export function restored(saved, solver) {
  const text = (value = "") => value.normalize(); // only a string has that
  const isSpelt = (letters) => (readLetters(letters, solver).letters ?? null) == letters;
  const demand = (isSound) => {
    if (!isSound) throw new TypeError("not a saved game");
  };
  const canSet = Object.keys(secrets[saved.difficulty] ?? {}).length > 0;
  const difficulty = canSet ? saved.difficulty : undefined;
  if (!isStarted(saved)) {
    const names = placeNames(typedBoard(text(saved.lengths)).board ?? "");
    const named = ([key, typed]) => [names[key] ?? key, text(typed)]; // older keys are offsets
    const given = Object.entries(saved.given ?? {}).map(named);
    return { lengths: text(saved.lengths), given: Object.fromEntries(given), difficulty };
  }
  const guessed = [...new Set(text(saved.guessed))].join("");
  demand([...guessed].every((letter) => solver.alphabet.includes(letter)));
  demand(text(saved.secret ?? saved.board).length <= 2 * 1024);
  if (saved.secret) {
    demand(lettersOf(cellsOf(saved.secret, solver)));
    const isEntry = Object.hasOwn(secrets.any, saved.secret); // older ones have no final forms
    return { secret: isEntry ? saved.secret : written(saved.secret), guessed, difficulty };
  }
  const board = text(saved.board);
  const lengths = lengthsOn(board);
  demand(isSpelt(board.replaceAll("_", [...solver.alphabet][0])));
  demand(lengths.length > 0 && isWithinLimits(lengths));
  return {
    board,
    guessed,
    seed: saved.seed >>> 0,
    draft: text(saved.draft),
    typed: text(saved.typed),
    goingOn: Boolean(saved.goingOn),
    claim: saved.claim == null ? undefined : text(saved.claim),
  };
}

// What a game shows and asks of the person now. A `problem` stops the main button.
export function turnOf(game, solver) {
  if (!isStarted(game))
    return game.difficulty
      ? { phase: "choosing", board: "", missed: [] }
      : { phase: "setup", board: "", missed: [], ...startingBoard(game, solver) };

  const { secret, guessed } = game;
  const cells = secret && cellsOf(secret, solver);
  const board = secret ? shownOf(lettersOf(cells), guessed) : game.board;
  const missed = [...guessed].filter((letter) => !board.includes(letter));
  const lost = missed.length >= lives;
  const score = { board, missed, lost };
  if (secret) {
    const phase = lost ? "hanged" : board.includes("_") ? "guessing" : "solved";
    return { ...score, phase, cells };
  }
  if (game.claim != null) return { ...score, phase: "checking", ...compared(game, solver) };
  if (!board.includes("_")) return { ...score, phase: "found", cells: speltCells(board, solver) };

  const unguessed = [...solver.alphabet].filter((letter) => !guessed.includes(letter));
  if (!unguessed.length) return { ...score, phase: "stuck", nothingFits: true };
  const free = unguessed.filter((letter) => board.includes(letter)).join("");
  const { letter, word, rulesOut, thinking } = solver.think(board, guessed, free, game.seed, lost);
  const nothingFits = listableWords(board).some(
    (shown) => shown.includes("_") && solver.knowsLength([...shown].length) && rulesOut(shown),
  );
  const known = { ...score, word, thinking, nothingFits };
  if (lost && !game.goingOn) return { ...known, phase: "lost" };
  return { ...known, phase: "asking", letter, ...marks(game, letter) };
}

// A finished board as it is spelt, unless the lists spell it in several ways.
function speltCells(board, solver) {
  const cells = cellsOf(solver.spelt(board), solver);
  return lettersOf(cells) == wordsOn(board).join("") && cells;
}

const lettersOf = (cells) => cells.map((cell) => cell.letters).join("");

// A hyphen at the end is a problem, but the board stays while the next number is typed.
const typedBoard = (lengths) => ({
  ...readLengths(lengths.replace(/-$/, "")),
  ...readLengths(lengths),
});

function startingBoard({ lengths, given }, solver) {
  const read = typedBoard(lengths);
  if (read.problem) return read;
  const cells = [...read.board];
  for (const [at, name] of placeNames(read.board).entries()) {
    if (!name || !given[name]?.trim()) continue;
    const { letter, problem } = readGiven(given[name], solver);
    if (problem) return { ...read, problem };
    cells[at] = letter;
  }
  return { board: cells.join("") };
}

// The board with the letter in each open place that was tapped or typed.
function marks({ board, draft, typed }, letter) {
  const [tapped, open, numbers] = [[...draft], placesOf("_", board), readPlaces(typed, board)];
  let [at, place] = [-1, 0];
  const marked = board.replace(/./gu, (char) => {
    at++;
    if (blanked(char) == "_") place++;
    return char == "_" && (tapped[at] == letter || numbers.includes(place)) ? letter : char;
  });
  const number = numbers.find((each) => !open.includes(each));
  if (number == null) return { draft: marked };
  // The 1 of 12 is no mistake yet, though Enter cannot take it.
  const isUnfinished =
    typed.endsWith(number) && open.some((each) => String(each).startsWith(number));
  return { draft: marked, problem: ["bad_place", { number }], isUrgent: !isUnfinished };
}

// The answers that disagree with the secret that was typed, and the board without them. If a letter
// such as ß was given one place, that is a `miscount`, and the corrected board has all its places.
function compared({ board, guessed, claim }, solver) {
  const { letters: secret, problem } = readLetters(claim, solver);
  if (problem) return { problem };
  if (!secret) return {};
  const [shown, shape] = [[...board], blanked(board)];
  const miscount = blanked(secret) != shape && doubleIn(claim, solver);
  // The letters that each of the person's places stands for.
  const places = miscount
    ? cellsOf(tidied(claim), solver).map(({ text, letters }) => letters || text)
    : [...secret];
  if (blanked(places.map(([first]) => first).join("")) != shape)
    return { problem: ["check_shape", { shape }], miscount };

  const revealed = places.map((letters, at) => shownOf(letters, guessed + shown[at]));
  const faults = [...new Set(guessed + board.replace(/[_ '-]/g, ""))]
    .filter((letter) => String(placesOf(letter, board)) != placesOf(letter, revealed))
    .map((letter) => ({ letter, marked: placesOf(letter, board), at: placesOf(letter, places) }));
  return { faults, miscount, corrected: revealed.join("") };
}

// The moves

export function tap(game, { draft, letter }, at) {
  const cells = [...draft];
  cells[at] = cells[at] == "_" ? letter : "_";
  return { ...game, draft: cells.join(""), typed: "" };
}

export const accept = (game, { word }) => unmarked({ ...game, board: word });

export const uncheck = (game, board = game.board) => unmarked({ ...game, board, claim: undefined });

export function guess(game, letters) {
  return { ...game, guessed: [...new Set(game.guessed + letters)].join("") };
}

// What the main button does. `earlier` games' secrets are not set again.
export function proceed(game, turn, earlier) {
  switch (turn.phase) {
    case "setup":
      return unmarked({ board: turn.board, guessed: "", seed: (Math.random() * 2 ** 32) >>> 0 });
    case "choosing":
      return { secret: drawn(game.difficulty, earlier), guessed: "", difficulty: game.difficulty };
    case "asking":
      return unmarked({ ...game, board: turn.draft, guessed: game.guessed + turn.letter });
    case "checking":
      return uncheck(game, turn.corrected);
    case "lost":
      return { ...game, goingOn: true };
    default:
      return setup(game.difficulty);
  }
}
