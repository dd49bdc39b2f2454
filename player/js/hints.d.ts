/**
 * Hints from the whole board, in Node 18 or a browser. Unlike the player in hangman.js, which it
 * imports, this searches a word list. Boards are as there, and a bad one throws its BoardError.
 */

import { TreeFileError } from "./hangman.js";

/** The file is truncated, corrupt, not a hint file, or of another format version. */
export class HintFileError extends TreeFileError {}

/** Checks and inflates a hint file. Rejects with HintFileError if it is damaged or foreign. */
export function loadHints(data: Uint8Array): Promise<Hints>;

type Letters = Iterable<string>;

/**
 * Holds no game of its own. `guessed` may be in any order, and may leave out shown letters.
 *
 * `free` are letters that the game showed without a guess. Until it is among those guessed, such a
 * letter may still hide in a blank, and may be the guess. At most 32 words may show no letter.
 */
export interface Hints {
  /** The letters that it can guess. */
  readonly alphabet: string;

  /** The attribution that the file's sources ask for. */
  readonly credit: string;

  /** The likeliest hit, or null if the board is finished. */
  guess(board: string, guessed?: Letters, free?: Letters): string | null;

  /** Each unguessed letter's chance of a hit, the best first. */
  chances(board: string, guessed?: Letters, free?: Letters): Map<string, number>;

  /** The letters' chances, each slot's likeliest words, and the likeliest whole phrases. */
  advise(board: string, guessed?: Letters, free?: Letters): Advice;

  /**
   * Where no listed word fits, the likeliest that would if one letter's answer were changed.
   * The answers about the `confirmed` letters are trusted.
   */
  doubt(board: string, guessed?: Letters, confirmed?: Letters, free?: Letters): Doubt | null;
}

export interface Advice {
  board: string;
  missed: string;
  guess: string | null;
  /** The best first. */
  letters: { letter: string; probability: number }[];
  /** For each word of the board, how many listed words fit, and up to eight of them. */
  slots: { board: string; candidates: number; words: { word: string; probability: number }[] }[];
  /** Up to five; none if no listed word fits some slot that has a blank. */
  phrases: { phrase: string; probability: number }[];
}

export interface Doubt {
  letter: string;
  word: string;
}
