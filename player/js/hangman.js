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
const crc32 = (bytes, crc = 0) => {
  crc = ~crc;
  for (let at = 0; at < bytes.length; at++) {
    crc ^= bytes[at];
    for (let i = 0; i < 8; i++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
};

// A place in an arithmetic-coded stream. hangman-treegen's docs/format.md gives the numbers.
// `cells` are a word's, with an outside cell at each end, and `free` the letters not yet asked.
class Stream {
  span = 1;
  code = 0;

  constructor(file, at) {
    this.file = file;
    this.at = this.back = at;
  }

  copy() {
    return Object.assign(new Stream(), this);
  }

  decide(score) {
    if (this.span < 256) {
      this.span *= 256;
      this.code = 256 * this.code + this.file.byte(this.at++);
    }
    const gap = Math.abs(score - 24);
    const rare = (gap & 1 ? 6144 : 8192) >> (gap >> 1);
    const no = (this.span * (score < 24 ? 16384 - rare : Math.max(rare, 64))) >> 14;
    const yes = this.code >= no;
    this.span = yes ? this.span - no : no;
    if (yes) this.code -= no;
    return +yes;
  }

  flag(row, i, j) {
    return this.decide(this.file.weight(row + i) + this.file.weight(row + 16 + j) + 8);
  }

  placed(n, left, x, right) {
    return this.decide(this.file.weight(n) + this.file.pair(left, x) + this.file.pair(x, right));
  }

  letter(n, left, right, free) {
    return free.find((x) => this.placed(n + x, left, x, right)) ?? damaged("a letter is missing");
  }

  // A leaf has the `rest` of its word. A question has a `letter`, its `odds` and its `edges`.
  node(isQuestion, far, cells, free) {
    const { letters, hasOdds } = this.file;
    const blank = letters.length;
    if (!isQuestion) {
      const rest = [];
      cells.reduce((left, cell, at) => {
        if (cell != blank) return cell;
        const x = this.letter(252 + blank, left, cells[at + 1], free);
        rest.push(letters[x]);
        return x;
      });
      return { rest };
    }
    const x = this.letter(252, blank, blank, free);
    let odds = hasOdds ? 1 : 16 + 9;
    while (odds < 16) odds += odds + this.flag(160, odds, far);
    odds -= 16;
    const others = free.filter((other) => other != x);
    const edges = (passing) => (passing ?? this.copy()).edges(x, odds, far, cells, others, passing);
    return { letter: letters[x], odds, edges };
  }

  // Each edge's pattern, a digit for each blank, and a function that gives its node.
  *edges(x, odds, far, cells, free, passing) {
    const blanks = [...cells.keys()].filter((at) => cells[at] == this.file.letters.length);
    const shape = 8 * far + Math.min(blanks.length, 7);
    for (const [kind, count, after] of this.patterns(x, odds, shape, cells, blanks)) {
      this.passed = passing ? this.passed + 1 : 1;
      if (this.passed > 32) damaged("a subtree is too large to pass");
      const isQuestion = this.flag(40 + 20 * kind, shape, count);
      const isFar = isQuestion && this.flag(100, shape, kind);
      const start = isFar ? this.far(shape, kind) : this.copy();
      if (!passing) {
        const pattern = blanks.map((at) => +(after[at] == x)).join("");
        yield [pattern, () => start.copy().node(isQuestion, isFar, after, free)];
      }
      if (!isFar) this.node(isQuestion, 0, after, free).edges?.(this).next();
    }
  }

  *patterns(x, odds, shape, cells, blanks) {
    let count = 0;
    if (this.flag(0, shape, +(odds == CERTAIN))) yield [0, count++, cells];
    for (const at of blanks)
      if (this.placed(180 + 16 * count + shape, cells[at - 1], x, cells[at + 1])) {
        yield [1, count, [...cells].fill(x, at, at + 1)];
        count = count ? 2 : 1;
      }
    for (; this.flag(20, shape, count); count = 3) {
      const after = [...cells];
      let taken = 0;
      blanks.forEach((at, i) => {
        const n = 228 + 8 * Math.min(taken, 2) + Math.min(blanks.length - i, 7);
        if (this.placed(n, after[at - 1], x, after[at + 1])) (after[at] = x), taken++;
      });
      yield [2, count, after];
    }
  }

  far(shape, kind) {
    const isLink = this.flag(120, shape, kind);
    let digits = 0;
    while (this.flag(140, Math.min(digits, 15), isLink))
      if (++digits > 27) damaged("a distance is too long");
    let distance = 1;
    while (digits--) distance += distance + this.decide(24);
    return new Stream(this.file, isLink ? this.back - distance : (this.back -= distance));
  }
}

class TreeFile {
  letters = [];
  playsAs = {};

  constructor(data) {
    this.data = data;
    if (String.fromCodePoint(...data.slice(1, 10)) != "\xa7hangman\xcc")
      throw new TreeFileError("not a hangman tree file");
    const version = this.byte(10);
    const isOlder = version == 1 || version == 2; // one with no trees, as in hints, reads alike
    if (version != 3 && (!isOlder || this.byte(36)))
      throw new TreeFileError(
        `the tree file has format version ${version}, and this player reads 3: ` +
          (isOlder ? "convert it with `treegen export`" : "upgrade hangman-treegen"),
      );
    if (this.number(31, 4) != data.length) damaged("its size is wrong");
    const count = data[35];
    const runs = 48 + count + 4 * data[36];
    this.model = runs + 5 * range(this.number(37, 2), (i) => this.run(runs + 5 * i)).length + 1;
    this.span = data[47] & 15;
    [this.hasOdds, this.hasPairs, this.isMix] = [16, 32, 64].map((flag) => !!(data[47] & flag));
    this.indices = range(count, (i) => this.byte(48 + i));
    this.order = this.indices.map((i) => this.letter(i));
    const isWhole = new Set(this.order).size == count && this.letters.length == count;
    if (!isWhole || !count || count > 64 || this.span > 4) damaged("its index is wrong");
  }

  run(at) {
    const tag = this.byte(at + 4);
    range(this.data[at + 3], (i) => {
      const code = this.number(at, 3) + i;
      if (code > 0x10ffff || code == 95) damaged("its index is wrong");
      const char = String.fromCodePoint(code);
      if (tag < 64) this.letters[tag + i] = char;
      this.playsAs[char] = (this.playsAs[char] ?? "") + this.letter((tag & 63) + i);
    });
  }

  byte(at) {
    return this.data[at] ?? damaged("an offset lies outside it");
  }

  number(at, count) {
    return count && this.byte(at) + 256 * this.number(at + 1, count - 1);
  }

  nibble(at, i) {
    return (this.byte(at + (i >> 1)) >> (4 * (i & 1))) & 15;
  }

  weight(n) {
    return this.nibble(this.model, n);
  }

  pair(a, b) {
    const count = this.letters.length;
    return this.hasPairs ? this.weight(252 + 2 * count + a * (count + 2) + b) : 8;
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

  treeAt(length) {
    return length <= this.data[36] && this.number(44 + this.data[35] + 4 * length, 4);
  }

  root(length) {
    const at = this.treeAt(length);
    if (!at) return null;
    const stream = new Stream(this, at);
    const blank = this.letters.length;
    const cells = range(length + 2, (i) => (i && i <= length ? blank : blank + 1));
    return stream.node(stream.flag(40, 0, 0), 1, cells, this.indices);
  }

  addShares(word, at, unknown, scores) {
    const { letters, span } = this;
    const count = letters.length;
    const cell = (i) => (word[i] == "_" ? count : word[i] ? letters.indexOf(word[i]) : count + 1);
    const rows = [];
    for (let left = 0; left <= span; left++)
      for (let right = 0; left + right <= span; right++) {
        let code = left + right ? 0 : word.length;
        for (let i = 1; i <= left; i++) code = code * (count + 2) + cell(at - i);
        for (let i = 1; i <= right; i++) code = code * (count + 2) + cell(at + i);
        const row = (code * 25 + left * 5 + right) % this.number(43, 4);
        rows.push(this.number(39, 4) + row * ((count + 1) >> 1));
      }
    const sums = unknown.map((letter) =>
      rows.reduce((sum, row) => sum + this.nibble(row, letters.indexOf(letter)), 0),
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
    if (this._file.isMix && !this.seeded)
      throw new TreeFileError("the tree file is a mix: `treegen export` gives it its own player");
  }

  check() {
    const { data } = this._file;
    const head = data[10] == 3 ? crc32(data.slice(0, 16)) : 0;
    if (crc32(data.slice(20), head) != data.slice(16, 20).reduce((sum, i) => 256 * sum + i))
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
