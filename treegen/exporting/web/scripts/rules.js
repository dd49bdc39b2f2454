// A game is plain data, and each move makes a new one. It is one of these:
//
//   Not started     { lengths: what is typed, given: the letters typed in their places,
//                     difficulty: only if the page is to set the word }
//   The page asks   { board, guessed, seed: which tree of a mix it plays,
//                     draft: the board with the places that are tapped, typed: places' numbers,
//                     goingOn: after the last life, claim: the secret, while answers are checked }
//   The person asks { secret, guessed, difficulty }
//
// A letter that is on the board but was never guessed was given free, and may hide elsewhere too.

import {
  blanked,
  isWithinLimits,
  lengthsOn,
  placesOf,
  readLengths,
  readLetters,
  readPlaces,
} from "./boards.js";
import { lives, secrets } from "./document.js";

export const setup = (difficulty) => ({ lengths: "", given: {}, difficulty });
export const unmarked = (game) => ({ ...game, draft: game.board, typed: "" });
export const isStarted = (game) => "guessed" in game;

// A game from the browser's storage, which may be damaged, or from a page with other trees.
// Throws unless it can be played.
export function restored(saved, solver) {
  const text = (value = "") => value.normalize(); // only a string has that
  const isSpelt = (letters) => (readLetters(letters, solver).letters ?? null) == letters;
  const difficulty = Object.hasOwn(secrets, saved.difficulty) ? saved.difficulty : undefined;
  if (!isStarted(saved)) {
    const given = Object.entries(saved.given ?? {}).map(([at, typed]) => [at, text(typed)]);
    return { lengths: text(saved.lengths), given: Object.fromEntries(given), difficulty };
  }
  const guessed = [...new Set(text(saved.guessed))];
  const board = text(saved.secret ?? saved.board);
  const lengths = lengthsOn(board);
  const isSound =
    guessed.every((letter) => solver.alphabet.includes(letter)) &&
    isSpelt(saved.secret ?? board.replaceAll("_", [...solver.alphabet][0])) &&
    lengths.length > 0 &&
    isWithinLimits(lengths) &&
    board.length <= 2 * 1024;
  if (!isSound) throw new TypeError("not a saved game");
  if (saved.secret) return { secret: board, guessed: guessed.join(""), difficulty };
  return {
    board,
    guessed: guessed.join(""),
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
  const board = secret ? solver.player.board(secret, guessed) : game.board;
  const missed = [...guessed].filter((letter) => !board.includes(letter));
  const score = { board, missed, lost: missed.length >= lives };
  if (secret) {
    const phase = score.lost ? "hanged" : board == secret ? "solved" : "guessing";
    return { ...score, phase };
  }
  if (game.claim != null) return { ...score, phase: "checking", ...compared(game, solver) };
  if (!board.includes("_")) return { ...score, phase: "found" };

  const unguessed = [...solver.alphabet].filter((letter) => !guessed.includes(letter));
  if (!unguessed.length) return { ...score, phase: "stuck", fits: false };
  const free = unguessed.filter((letter) => board.includes(letter)).join("");
  const { letter, ...thought } = solver.think(board, guessed, free, game.seed, score.lost);
  if (score.lost && !game.goingOn) return { ...score, ...thought, phase: "lost" };
  return { ...score, ...thought, phase: "asking", letter, ...marks(game, letter) };
}

function startingBoard({ lengths, given }, solver) {
  const read = readLengths(lengths);
  if (read.problem) return { ...readLengths(lengths.replace(/-$/, "")), ...read };
  const cells = [...read.board];
  for (const [at, typed] of Object.entries(given)) {
    if (cells[at] != "_" || !typed.trim()) continue;
    const { letters = "" } = readLetters(typed, solver);
    if (blanked(letters) != "_") return { ...read, problem: ["not_a_letter", { letter: typed }] };
    cells[at] = letters;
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

// The answers that disagree with the secret that was typed, and the board without them.
function compared({ board, guessed, claim }, solver) {
  const { letters: secret, problem } = readLetters(claim, solver);
  if (problem) return { problem };
  if (!secret) return {};
  if (blanked(secret) != blanked(board))
    return { problem: ["check_shape", { lengths: lengthsOn(board).join(" ") }] };
  const shown = [...board];
  const isShown = (char, at) => guessed.includes(char) || char == shown[at];
  const corrected = [...secret].map((char, at) => (isShown(char, at) ? char : "_")).join("");
  const faults = [...new Set(guessed + board.replace(/[_ '-]/g, ""))]
    .filter((letter) => String(placesOf(letter, board)) != placesOf(letter, corrected))
    .map((letter) => ({ letter, marked: placesOf(letter, board), at: placesOf(letter, secret) }));
  return { faults, corrected };
}

// The moves

export function tap(game, { draft, letter }, at) {
  const cells = [...draft];
  cells[at] = cells[at] == "_" ? letter : "_";
  return { ...game, draft: cells.join(""), typed: "" };
}

export const accept = (game, { word }) => unmarked({ ...game, board: word });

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
      return unmarked({ ...game, board: turn.corrected ?? game.board, claim: undefined });
    case "lost":
      return { ...game, goingOn: true };
    default:
      return setup(game.difficulty);
  }
}

function drawn(difficulty, earlier) {
  const all = Object.entries(secrets[difficulty]);
  const unused = all.filter(([word]) => !earlier.some(({ secret }) => secret == word));
  const pool = unused.length ? unused : all;
  let left = Math.random() * pool.reduce((sum, [, weight]) => sum + weight, 0);
  return (pool.find(([, weight]) => (left -= weight) < 0) ?? pool[0])[0];
}
