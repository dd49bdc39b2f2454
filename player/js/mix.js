// See mix.d.ts. player/mix.py is its twin, and gives the reasons. MIT licence.

import { BoardError, Player, TreeFileError } from "./hangman.js";

const DRAWS = 1 << 16;
const STEP = 0x9e3779b9;
const PHRASE_SEEDS = 16;

const refuse = (what) => {
  throw new BoardError(what);
};
const extended = (object, members) => Object.assign(Object.create(object), members);
const randomBelow = (limit) => Math.floor(Math.random() * limit);

function drawOf(seed, length) {
  let x = seed + Math.imul(length, STEP);
  x = Math.imul(x ^ (x >>> 16), 0x7feb352d);
  return Math.imul(x ^ (x >>> 15), 0x846ca68b) >>> 16;
}

function seedFor(draw, length) {
  let x = Math.imul(draw << 16, 0x43021123);
  x = Math.imul(x ^ (x >>> 15) ^ (x >>> 30), 0x1d69e2a5);
  return ((x ^ (x >>> 16)) - Math.imul(length, STEP)) >>> 0;
}

// For each tree of a length, the greatest draw that picks it, and its offset.
function* treesOf(file, length) {
  const directory = file.treeAt(length);
  for (let at = directory, last = -1; directory && last < DRAWS - 1; at += 6) {
    const before = last;
    last = file.number(at, 2);
    if (last <= before) throw new TreeFileError("the tree file is damaged: its chances do not rise");
    yield { last, chance: last - before, start: directory - file.number(at + 2, 4) };
  }
}

// The file as one seed sees it: with one tree for each length.
function drawn(file, seed) {
  return extended(file, {
    treeAt(length) {
      const draw = drawOf(seed, length);
      for (const { last, start } of treesOf(file, length)) if (draw <= last) return start;
    },
  });
}

// Whether the player's own first guesses are the game's, in any order.
function leadsTo(player, { board, guessed }) {
  const shown = (known) =>
    [...board].map((char) => (guessed.includes(char) && !known.includes(char) ? "_" : char)).join("");
  const game = player.game(shown(""));
  while (game.guessed.length < guessed.length) {
    const letter = game.guess();
    if (!letter || !guessed.includes(letter)) return false;
    game.answer(shown(game.guessed + letter));
  }
  return true;
}

function answers({ board, guessed }, last) {
  const letter = last?.guess();
  const sorted = (letters) => [...letters].sort().join("");
  if (!letter || sorted(guessed) != sorted(last.guessed + letter)) return false;
  return board.replaceAll(letter, "_") == last.board;
}

export class MixPlayer extends Player {
  #last; // the last game that came with no seed

  seeded(seed) {
    if (seed !== seed >>> 0) throw new RangeError("a seed is a whole number from 0 to 4294967295");
    const _file = this._file.isMix ? drawn(this._file, seed) : this._file;
    return extended(Player.prototype, { _file, alphabet: this.alphabet });
  }

  guess(board, guessed, seed) {
    return this.game(board, guessed, seed).guess();
  }

  game(board, guessed = "", seed = null) {
    const letters = [...guessed];
    seed ??= this._file.isMix ? this.#deal(this.seeded(0).game(board, letters)) : 0;
    return this.#remembering(this.seeded(seed).game(board, letters), seed);
  }

  resume(state) {
    const text = state.trim();
    const [, digits, fields] = /^2:(0|[1-9]\d{0,9}):(.*:)[^:]*$/su.exec(text) ?? [];
    if (!digits) {
      const seed = this._file.isMix ? this.#draw(this.seeded(0).resume(text)) : 0;
      return this.#remembering(this.seeded(seed).resume(text), seed);
    }
    const seed = +digits;
    if (seed >= 2 ** 32 || this._file.seal(`2:${seed}:${fields}`) != text)
      refuse("the saved game is damaged");
    return this.#remembering(this.seeded(seed).resume(this._file.seal(`1:${fields}`)), seed);
  }

  #remembering(game, seed) {
    if (!this._file.isMix) return Object.assign(game, { seed: null });
    const saveAlone = game.save.bind(game);
    const save = () => this._file.seal(`2:${seed}:${saveAlone().slice(2, -8)}`);
    return Object.assign(game, { seed, save });
  }

  // A seed for a game that came with none. One that answers the last such keeps its trees.
  #deal(game) {
    const seed = answers(game, this.#last) ? this.#last.seed : this.#draw(game);
    this.#last = this.game(game.board, game.guessed, seed);
    return seed;
  }

  #draw(game) {
    const cells = [...game.board].map((char) => (`_${this.alphabet}`.includes(char) ? "x" : " "));
    const [{ length }, another] = cells.join("").match(/x+/g);
    const choices = another
      ? Array.from({ length: PHRASE_SEEDS }, (_, seed) => [1, seed])
      : Array.from(treesOf(this._file, length), (tree) => [tree.chance, seedFor(tree.last, length)]);
    const fitting = choices.filter(([, seed]) => leadsTo(this.seeded(seed), game));
    let left = randomBelow(fitting.reduce((sum, [chance]) => sum + chance, 0));
    return fitting.find(([chance]) => (left -= chance) < 0)?.[1] ?? 0;
  }
}
