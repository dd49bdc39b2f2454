// A game is plain data, and each move makes a new one.
//
//   Before it starts   { lengths: what is typed, refused: whether Start was tried on that }
//   Then               { board, guessed, draft: the board with the places marked so far,
//                        confirmed: letters answered the same way twice, goingOn: after the last life }

import { readLengths } from "./lengths.js";

export const setup = (lengths = "") => ({ lengths, refused: false });

// What a game asks of the person now. The phase is setup, asking, rechecking, lost, stuck or found.
export function turnOf(game, solver, lives) {
  if (!game.board) return { phase: "setup", missed: [], ...readLengths(game.lengths) };
  const { board, guessed } = game;
  const missed = [...guessed].filter((letter) => !board.includes(letter));
  const score = { board, missed, lost: missed.length >= lives };
  if (!board.includes("_")) return { ...score, phase: "found" };

  const { letter, word, doubt, thinking } = solver.think(game, score.lost);
  if (doubt) return { ...score, phase: "rechecking", letter: doubt.letter, nearly: doubt.word };
  if (!letter) return { ...score, phase: "stuck" };
  if (score.lost && !game.goingOn) return { ...score, phase: "lost", word, thinking };
  return { ...score, phase: "asking", letter, word, thinking };
}

// A letter that is being rechecked may also be taken off the board.
export const canMark = (char, { letter }) => Boolean(letter) && (char == "_" || char == letter);

export function mark(game, turn, at) {
  const draft = [...game.draft];
  if (canMark(draft[at], turn)) draft[at] = draft[at] == "_" ? turn.letter : "_";
  return { ...game, draft: draft.join("") };
}

export const unmarked = (game) => ({ ...game, draft: game.board });

export const accept = (game, { word }) => unmarked({ ...game, board: word });

// What the main button does.
export function proceed(game, { phase, board, letter }) {
  switch (phase) {
    case "setup":
      return { board, draft: board, guessed: "", confirmed: "", goingOn: false };
    case "asking":
      return { ...game, board: game.draft, guessed: game.guessed + letter };
    case "rechecking":
      if (game.draft == board) return { ...game, confirmed: game.confirmed + letter };
      return { ...game, board: game.draft };
    case "lost":
      return { ...game, goingOn: true };
    default:
      return setup();
  }
}
