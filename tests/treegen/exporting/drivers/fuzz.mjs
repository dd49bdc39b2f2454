// Plays damaged copies of the export beside it, and prints how many games ended and were refused.
import assert from "node:assert";
import { readFileSync } from "node:fs";
import { BoardError, Player, TreeFileError } from "./hangman.mjs";

const original = readFileSync(new URL("hangman.msgpack", import.meta.url));
let seed = 1;
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;

const sound = new Player(original).game(4);
assert.throws(() => sound.answer("___"), BoardError);
assert.throws(() => sound.answer("_ש__"), BoardError);
assert.deepEqual([sound.board, sound.guessed], ["____", ""]);
const [letter] = new Player(original).alphabet;
assert.throws(() => new Player(original).game(letter).answer(letter), BoardError);
assert.throws(() => new Player(original).game(0), BoardError);

let ended = 0;
let refused = 0;
for (let round = 0; round < 1000; round++) {
  const data = Uint8Array.from(original);
  for (let n = 1 + below(6); n; n--) data[below(below(4) ? data.length : 150)] = below(256);
  try {
    const player = new Player(data);
    const board = below(3) ? 1 + below(8) : "____ _____";
    const game = player.resume(player.game(board, below(4) ? "" : "ea", below(2) ? round : null).save());
    for (let letter, turns = 0; (letter = game.guess()); turns++) {
      assert(turns < 64);
      game.answer(game.board.replace(/_/g, () => (below(4) ? "_" : letter)));
    }
    ended++;
  } catch (error) {
    if (!(error instanceof TreeFileError || error instanceof BoardError)) throw error;
    refused++;
  }
}
console.log(`${ended} ${refused}`);
