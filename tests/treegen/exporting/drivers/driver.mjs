// driver.mjs FILE ALPHABET MODE SEED STEP < LINES, as driver.c. It is copied beside an export.
import { readFileSync } from "node:fs";
import { BoardError, Player, TreeFileError } from "./hangman.mjs";

const [path, alphabet, mode, first, step] = process.argv.slice(2);
let seed;

function play(player, secret) {
  const chars = [...secret];
  const board = chars.map((char) => (alphabet.includes(char) ? "_" : char));
  const game = player.game(board.join(""), "", seed);
  for (let letter; (letter = game.guess()); ) {
    chars.forEach((char, at) => char == letter && (board[at] = char));
    game.answer(board.join(""));
  }
  return game.guessed;
}

function playStatelessly(player, secret) {
  let guessed = "";
  for (let letter; (letter = player.guess(player.board(secret, guessed), guessed, seed)); )
    guessed += letter;
  return guessed;
}

function playForgivingly(player, secret) {
  let game = player.game(player.board(secret), "", seed);
  const states = [];
  for (let letter; (letter = game.guess()); ) {
    game.answer(game.board.replace("_", letter));
    game = player.resume(game.save());
    game.word; // walks on, so that undo has to walk back
    game.undo();
    states.push(game.save());
    game.answer(player.board(secret, game.guessed + game.guess()));
  }
  return [...states, game.save()].join("|");
}

function answer(player, line) {
  try {
    if (mode == "forgiving") return playForgivingly(player, line);
    if (mode == "referee") return player.board(...line.split("\t"));
    if (mode == "games") return play(player, line);
    if (mode == "stateless") return playStatelessly(player, line);
    const game = mode == "resume" ? player.resume(line) : player.game(...line.split("\t"), seed);
    if (mode == "resume") return [game.board, game.guessed, game.turns, game.guess()].join("|");
    if (mode == "words") return game.word ?? "";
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
  const answers = lines.map((line, at) => {
    if (first) seed = (+first + at * step) % 2 ** 32;
    return answer(player, line) + "\n";
  });
  process.stdout.write(answers.join(""));
} catch (error) {
  if (!(error instanceof TreeFileError)) throw error;
  console.log(/version|mix/.test(error.message) ? "bad version" : "bad file");
}
