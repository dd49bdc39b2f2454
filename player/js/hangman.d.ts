/** Plays hangman from a tree file, in Node or a browser. It has no dependencies. */

/** The file is truncated, corrupt, not a tree file, or of another format version. */
export class TreeFileError extends Error {}

/** No game could have reached this board. */
export class BoardError extends Error {}

/**
 * Answers boards from a tree file, which it reads in place. It holds no game of its own.
 *
 * A board has `_` for each blank, as in `"_pp__"` or `"h_ll_ w_rld"`. Capitals and folded accents
 * play as the file's letters. On a board, a letter outside its alphabet is a BoardError, and
 * any other character parts two words.
 */
export class Player {
  /** Reads the file's index. Throws TreeFileError if it is wrong. */
  constructor(data: Uint8Array);

  /** The letters that it can guess. */
  readonly alphabet: string;

  /** Throws TreeFileError unless the file's CRC is right. Reads the whole file. */
  check(): void;

  /**
   * The next letter, or null if the board is finished. `guessed` may be in any order, and need
   * not repeat the letters on the board.
   */
  guess(board: string, guessed?: Iterable<string>): string | null;

  /** A game from a board, or from the length of a word. */
  game(board: string | number, guessed?: Iterable<string>): Game;

  /**
   * The game that `Game.save` wrote, with this tree file or another that has its letters. Throws
   * BoardError if the text is damaged.
   */
  resume(state: string): Game;

  /** What a referee shows of a secret, in the file's own letters: `"Café"`, `"e"` is `"___e"`. */
  board(secret: string, guessed?: Iterable<string>): string;
}

/** One game, which keeps its place in the trees between guesses. */
export interface Game {
  /** The board in the file's own letters: lower case, with accents folded. */
  readonly board: string;

  /** The letters that were guessed or are on the board. */
  readonly guessed: string;

  /** How many of the guessed letters are not on the board. */
  readonly misses: number;

  /** How many answers it has taken, and so how many `undo` can take back. */
  readonly turns: number;

  /** The word or phrase, once the board shows it or each of its words is at a leaf. */
  readonly word: string | null;

  /** The next letter, or null when the board is finished. Asking again changes nothing. */
  guess(): string | null;

  /**
   * Takes the board as it stands after the guess; after a miss it is the same as before.
   * Throws BoardError, and changes nothing, if the guess cannot have led to it.
   */
  answer(board: string): void;

  /** Takes back the last answer, so that its letter is the guess again. BoardError if none. */
  undo(): void;

  /** The game as a short text, from which `Player.resume` goes on, in Python too. */
  save(): string;
}
