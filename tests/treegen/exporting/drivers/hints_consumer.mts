// The declarations of the hints, which must find those of the player under the export's name.
import { BoardError } from "guesser";
import { loadHints } from "guesser/hints";

export async function hint(data: Uint8Array, board: string): Promise<string> {
  const hints = await loadHints(data);
  try {
    const letter: string | null = hints.guess(board);
    return `${letter} ${hints.advise(board).phrases[0].phrase}`;
  } catch (error) {
    if (error instanceof BoardError) return "bad board";
    throw error;
  }
}
