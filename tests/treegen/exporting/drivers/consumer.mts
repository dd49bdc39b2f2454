// Every declaration, used as its documentation says. It is compiled beside an installed export.
import { BoardError, Player, TreeFileError, type Game } from "guesser";

export function play(data: Uint8Array, secret: string): string {
  const player = new Player(data);
  player.check();
  let game: Game = player.game(player.board(secret));
  for (let letter: string | null; (letter = game.guess()); ) {
    game.answer(game.board);
    game = player.resume(game.save());
    game.undo();
    game.answer(player.board(secret, [...game.guessed, letter]));
  }
  const counts: number[] = [game.turns, game.misses, player.alphabet.length];
  const word: string | null = game.word ?? player.guess("__", new Set("e"));
  return [word, game.guessed, counts[0]].join(" ");
}

export function misuse(player: Player, error: unknown): string | null {
  // @ts-expect-error: a finished board has no guess
  const letter: string = player.guess("a");
  // @ts-expect-error: a board changes only by an answer
  player.game(5).board = letter;
  return error instanceof BoardError || error instanceof TreeFileError ? error.message : null;
}
