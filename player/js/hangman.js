// See hangman.d.ts. MIT licence.

export class TreeFileError extends Error {
  name = "TreeFileError";
}
export class BoardError extends Error {
  name = "BoardError";
}

const CERTAIN = 15;
const SILENT = /(?=\p{Mn})[\u0300-\u0670]|[\xad\xb7\u0640\u200c-\u200f\u2060\ufe00-\ufe0f\ufeff]/u;
const range = (length, each) => Array.from({ length }, (_, i) => each(i));
const damaged = (what) => {
  throw new TreeFileError(`the tree file is damaged: ${what}`);
};
const refuse = (what) => {
  throw new BoardError(what);
};
const crc32 = (bytes) => {
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) {
    crc ^= bytes[at];
    for (let i = 0; i < 8; i++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
};

class TreeFile {
  letters = [];
  playsAs = {};

  constructor(data) {
    this.data = data;
    if (String.fromCodePoint(...data.slice(1, 10)) != "\xa7hangman\xcc")
      throw new TreeFileError("not a hangman tree file");
    const version = this.number(10, 1);
    if (version != 1) throw new TreeFileError(`the tree file has format version ${version}, not 1`);
    if (this.number(31, 4) != data.length) damaged("its size is wrong");
    const count = data[35];
    const runs = 48 + count + 4 * data[36];
    range(this.number(37, 2), (i) => this.run(runs + 5 * i));
    this.width = (count - 1).toString(2).length;
    this.order = range(count, (i) => this.letter(this.number(48 + i, 1)));
    if (new Set(this.order).size != this.letters.length || !count || count > 64 || data[47] > 4)
      damaged("its index is wrong");
  }

  run(at) {
    const tag = this.number(at + 4, 1);
    range(this.data[at + 3], (i) => {
      const code = this.number(at, 3) + i;
      if (code > 0x10ffff || code == 95) damaged("its index is wrong");
      const char = String.fromCodePoint(code);
      if (tag < 64) this.letters[tag + i] = char;
      this.playsAs[char] = (this.playsAs[char] ?? "") + this.letter((tag & 63) + i);
    });
  }

  bits(at, count) {
    if (at + count > 8 * this.data.length) damaged("its size is wrong");
    let value = 0;
    for (let i = at + count; i-- > at; ) value = 2 * value + ((this.data[i >>> 3] >> (i & 7)) & 1);
    return value;
  }

  number(at, count) {
    return this.bits(8 * at, 8 * count);
  }

  letter(i) {
    return this.letters[i] ?? damaged("a letter is not in the alphabet");
  }

  spell(text, strict = true) {
    return text.normalize().replace(/./gu, (char) => {
      if (this.playsAs[char]) return this.playsAs[char];
      if (SILENT.test(char)) return "";
      if (strict && /\p{L}/u.test(char)) refuse(`"${char}" is not in the alphabet`);
      return char;
    });
  }

  known(guessed) {
    const chars = [...guessed];
    return this.spell(chars.join(chars.every((char) => this.playsAs[char]) ? " " : ""), false);
  }

  seal(text) {
    return text + crc32(new TextEncoder().encode(text)).toString(16).padStart(8, 0);
  }

  root(length) {
    const at = length <= this.data[36] && 8 * this.number(44 + this.data[35] + 4 * length, 4);
    return at ? this.node(at + 1, this.bits(at, 1), length) : null;
  }

  node(at, inner, blanks) {
    const { width } = this;
    const letter = (i) => this.letter(this.bits(at + width * i, width));
    if (!inner) return { rest: range(blanks, letter) };
    const odds = this.bits(at + width, 4);
    return { letter: letter(0), odds, edges: () => this.edges(at + width + 4, blanks) };
  }

  *edges(at, blanks) {
    const take = (count) => this.bits((at += count) - count, count);
    for (let last = !take(1); !last; ) {
      const inner = take(1);
      last = take(1);
      let pattern = "";
      let left = blanks;
      for (let i = 0; i < blanks; i++) pattern += take(1) ? (left--, 1) : 0;
      const size = inner && !last ? take([7, 9, 13, 31][take(2)]) : this.width * left;
      const start = at;
      yield [pattern, () => this.node(start, inner, left)];
      at += size;
    }
  }

  addShares(word, at, unknown, scores) {
    const { letters, data } = this;
    const count = letters.length;
    const cell = (i) => (word[i] == "_" ? count : word[i] ? letters.indexOf(word[i]) : count + 1);
    const rows = [];
    for (let left = 0; left <= data[47]; left++)
      for (let right = 0; left + right <= data[47]; right++) {
        let code = left + right ? 0 : word.length;
        for (let i = 1; i <= left; i++) code = code * (count + 2) + cell(at - i);
        for (let i = 1; i <= right; i++) code = code * (count + 2) + cell(at + i);
        const row = (code * 25 + left * 5 + right) % this.number(43, 4);
        rows.push(8 * (this.number(39, 4) + row * ((count + 1) >> 1)));
      }
    const sums = unknown.map((letter) =>
      rows.reduce((sum, row) => sum + this.bits(row + 4 * letters.indexOf(letter), 4), 0),
    );
    const gaps = sums.map((sum) => Math.min(Math.max(...sums) - sum, 52));
    const weights = gaps.map((gap) => [4096, 3444, 2896, 2435][gap & 3] >> (gap >> 2));
    const scale = (2 ** 28 / weights.reduce((sum, weight) => sum + weight)) | 0;
    weights.forEach((weight, i) => (scores[i] += (weight * scale) >> 16));
  }
}

class Game {
  #file;
  #words = [];
  #asked;

  constructor(file, board, guessed, asked, turns = 0) {
    this.#file = file;
    this.#asked = asked;
    this.turns = turns;
    if ([...board].length > 1024) refuse("a board has 1 to 1024 characters");
    this.board = file.spell(board);
    const known = new Set(file.known(guessed) + this.board);
    this.guessed = [...known].filter((char) => file.letters.includes(char)).join("");
    let cells = [];
    [...this.board, " "].forEach((char, at) => {
      if (char == "_" || file.letters.includes(char)) return cells.push(at);
      if (cells.length > 64) refuse("a word has 1 to 64 letters");
      if (cells.length) this.#words.push(this.#root({ cells }));
      cells = [];
    });
    if (!this.#words.length) refuse("the board has no letters and no blanks");
  }

  #root = ({ cells }) => ({ cells, blanks: cells, node: this.#file.root(cells.length) });

  // Each unfinished word's guess. A leaf that fits is written into the board.
  #walk(board) {
    const known = (letter) => this.guessed.includes(letter);
    return this.#words.flatMap((word) => {
      const shown = word.cells.map((at) => board[at]);
      if (!shown.includes("_")) return [];
      while (word.node?.letter && known(word.node.letter)) {
        const { letter, edges } = word.node;
        const wanted = word.blanks.map((at) => +(board[at] == letter)).join("");
        word.node = null;
        for (const [pattern, node] of edges())
          if (pattern == wanted) {
            word.node = node();
            break;
          }
        word.blanks = word.blanks.filter((at) => board[at] != letter);
      }
      const { node, blanks } = word;
      if (!node?.rest?.every((letter, i) => board[blanks[i]] == (known(letter) ? letter : "_")))
        return { shown, ...node };
      blanks.forEach((at, i) => (board[at] = node.rest[i]));
      return { shown, letter: node.rest.find((letter) => !known(letter)), odds: CERTAIN };
    });
  }

  get misses() {
    return [...this.guessed].filter((letter) => !this.board.includes(letter)).length;
  }

  get word() {
    const board = [...this.board];
    this.#walk(board);
    return board.includes("_") ? null : board.join("");
  }

  guess() {
    return (this.#asked ||= this.#choose());
  }

  #choose() {
    const file = this.#file;
    const words = this.#walk([...this.board]);
    if (!words.length) return null;
    if (this.#words.length == 1 && words[0].letter) return words[0].letter;
    const certain = (letter) => words.some((word) => word.letter == letter && word.odds == CERTAIN);
    let unknown = file.order.filter((letter) => !this.guessed.includes(letter));
    if (!unknown.length) refuse("the board has blanks, and no letters to guess");
    const sure = unknown.some(certain);
    if (sure) unknown = unknown.filter(certain);
    const scores = unknown.map((letter) =>
      words.reduce((sum, word) => sum + (word.letter == letter ? 192 * word.odds : 0), 0),
    );
    if (!sure && file.number(43, 4))
      for (const { shown } of words)
        shown.forEach((char, at) => char == "_" && file.addShares(shown, at, unknown, scores));
    return unknown[scores.indexOf(Math.max(...scores))];
  }

  answer(board) {
    const letter = this.guess() ?? refuse("the board has no blanks");
    board = this.#file.spell(board);
    if (board.replaceAll(letter, "_") != this.board)
      refuse(`"${board}" is not an answer to "${letter}"`);
    this.board = board;
    this.guessed += letter;
    this.#asked = "";
    this.turns++;
  }

  undo() {
    if (!this.turns) refuse("the game has no answer to undo");
    this.#asked = [...this.guessed].pop();
    this.board = this.board.replaceAll(this.#asked, "_");
    this.guessed = this.guessed.replace(this.#asked, "");
    this.#words = this.#words.map(this.#root);
    this.turns--;
  }

  save() {
    return this.#file.seal([1, this.board, this.guessed, this.#asked, this.turns, ""].join(":"));
  }
}

export class Player {
  constructor(data) {
    this._file = new TreeFile(data);
    this.alphabet = this._file.letters.join("");
  }

  check() {
    const { data } = this._file;
    if (crc32(data.slice(20)) != data.slice(16, 20).reduce((sum, i) => 256 * sum + i))
      damaged("its checksum is wrong");
  }

  guess(board, guessed) {
    return this.game(board, guessed).guess();
  }

  game(board, guessed = "") {
    if (typeof board == "number")
      board = board > 0 && board <= 64 ? "_".repeat(board) : refuse("a word has 1 to 64 letters");
    return new Game(this._file, board, guessed);
  }

  resume(state) {
    const [, board, guessed, asked, turns] =
      /^1:(.*):([^:]*):(.?):(\d+):/su.exec(state.trim()) ?? refuse("not a saved game of version 1");
    const game = new Game(this._file, board, guessed, asked, +turns);
    if (game.save() != state.trim() || !this.alphabet.includes(asked))
      refuse("the saved game is damaged, or a letter is not in the alphabet");
    return game;
  }

  board(secret, guessed = "") {
    const file = this._file;
    const known = file.known(guessed);
    if (secret.includes("_")) refuse("a secret has no blanks");
    return file
      .spell(secret)
      .replace(/./gu, (char) => (file.letters.includes(char) && !known.includes(char) ? "_" : char));
  }
}
