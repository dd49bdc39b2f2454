/** Plays a mix: a file with several trees for a length, of which each game draws one. */

import { Player, type Game } from "./hangman.js";

/**
 * It also plays a file of single trees, where a seed changes nothing.
 *
 * A seed is a whole number from 0 to 4294967295, or it is a RangeError. The same seed gives the
 * same game in every player. With none, a new game draws afresh, and a game that is under way stays
 * on the trees whose own guesses led to it.
 */
export class MixPlayer extends Player {
  guess(board: string, guessed?: Iterable<string>, seed?: number | null): string | null;

  game(board: string | number, guessed?: Iterable<string>, seed?: number | null): MixGame;

  /** Also reads the saved games of a mix, which hold their seed. */
  resume(state: string): MixGame;

  /** A plain player of the trees that this seed draws. Its saved games do not hold the seed. */
  seeded(seed: number): Player;
}

export interface MixGame extends Game {
  /** What picked its trees; null for a file of single trees. */
  readonly seed: number | null;
}
