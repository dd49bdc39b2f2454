// driver.mjs FILE ALPHABET games|boards < LINES, as driver.c. It is copied beside an export.
import { readFileSync } from "node:fs";
import { BoardError, Player, TreeFileError } from "./hangman.mjs";

const [path, alphabet, mode] = process.argv.slice(2);

function play(player, secret) {
  const chars = [...secret];
  const board = chars.map((char) => (alphabet.includes(char) ? "_" : char));
  const game = player.game(board.join(""));
  for (let letter; (letter = game.guess()); ) {
    chars.forEach((char, at) => char == letter && (board[at] = char));
    game.answer(board.join(""));
  }
  return game.guessed;
}

function answer(player, line) {
  try {
    if (mode == "games") return play(player, line);
    const game = player.game(...line.split("\t"));
    if (mode == "boards") return game.guess() ?? "";
    return [game.board, game.guessed, game.misses, game.word].join("|");
  } catch (error) {
    if (error instanceof BoardError) return "bad board";
    throw error;
  }
}

try {
  const player = new Player(readFileSync(path));
  player.check();
  const lines = readFileSync(0, "utf8").split("\n").slice(0, -1);
  for (const line of lines) console.log(answer(player, line));
} catch (error) {
  if (!(error instanceof TreeFileError)) throw error;
  console.log(error.message.includes("version") ? "bad version" : "bad file");
}
