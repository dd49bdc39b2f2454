// See hints.d.ts. The Python solver in player/hints/ is its twin, and gives the reasons. MIT licence.

import { BoardError, Player, TreeFileError } from "./hangman.js";

export class HintFileError extends TreeFileError {
  name = "HintFileError";
}

const HEAD = 24;
const MAX_BYTES = 1 << 28;
const MAX_BLANK_WORDS = 32;
const WORDS_SHOWN = 8;
const PHRASES_SHOWN = 5;
const UNLINKED = 16;
const NEGLIGIBLE = 0.02;
const WORDLIKE = 1.4;
const SLIP = 1 / 16;
const TIE = 1e-7;
const WHOLE = 4096;
const LIFTS = Array.from({ length: 96 }, (_, code) => (4 + (code % 4)) * 2 ** (code >> 2));

const broken = (what) => {
  throw new HintFileError(`the hint file is damaged: ${what}`);
};
const sumOf = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
const maxOf = (numbers) => numbers.reduce((most, number) => Math.max(most, number), 0);
const largest = (numbers, count) =>
  [...numbers.keys()].sort((i, j) => numbers[j] - numbers[i]).slice(0, count);
const rounded = (chance) => Math.round(chance * 1e6) / 1e6;
const scaled = (weights) => {
  const total = sumOf(weights);
  return weights.map((weight) => weight / total);
};
const lazily = (make, made = new Map()) => (key) =>
  made.get(key) ?? made.set(key, make(key)).get(key);

// The file

function checksum(bytes) {
  const table = Int32Array.from({ length: 256 }, (_, crc) => {
    for (let i = 0; i < 8; i++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    return crc;
  });
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = (crc >>> 8) ^ table[(crc ^ bytes[at]) & 255];
  return ~crc >>> 0;
}

async function inflate(bytes) {
  const inflater = new DecompressionStream("deflate");
  const [writer, reader] = [inflater.writable.getWriter(), inflater.readable.getReader()];
  Promise.allSettled([writer.write(bytes), writer.close()]); // the reader reports any failure
  const parts = [];
  let size = 0;
  for (let part; (part = (await reader.read()).value); parts.push([part, size - part.length]))
    if ((size += part.length) > MAX_BYTES) throw new RangeError();
  const content = new Uint8Array(size);
  for (const [part, at] of parts) content.set(part, at);
  return content;
}

export async function loadHints(data) {
  const text = (from, to) => new TextDecoder().decode(data.subarray(from, to));
  if (text(0, 8) != "HANGHINT") throw new HintFileError("not a hangman hint file");
  if (data.length < HEAD) broken("it ends too soon");
  const view = new DataView(data.buffer, data.byteOffset);
  const [version, crc, size, listing] = [8, 12, 16, 20].map((at) => view.getUint32(at, true));
  if (version != 1) throw new HintFileError(`the hint file has format version ${version}, not 1`);
  if (size != data.length) broken("its size is wrong");
  if (checksum(data.subarray(16)) != crc) broken("its checksum is wrong");
  try {
    let at = HEAD + listing;
    const { credit, shares, sections, blocked = [] } = JSON.parse(text(HEAD, at));
    const inflated = Object.entries(sections).map(async ([name, length]) => [
      name,
      await inflate(data.subarray(at, (at += length))),
    ]);
    return new Hints(new HintFile(new Map(await Promise.all(inflated)), shares, blocked), credit);
  } catch {
    broken("its directory or a section cannot be read");
  }
}

class HintFile {
  constructor(sections, shares, blocked) {
    this.blocked = Array.from(blocked, String);
    this.section = (name) => sections.get(name) ?? new Uint8Array();
    this.player = new Player(this.section("spelling"));
    this.spelling = this.player._file;
    this.letters = this.spelling.letters;
    this.symbols = [...this.letters, "'"];
    if (shares.length != this.letters.length) throw new RangeError();
    this.shares = new Map(this.letters.map((letter, i) => [letter, Math.max(1, shares[i]) / 65536]));
    this.vocabulary = lazily((length) => new Vocabulary(this, length));
    this.pairs = lazily((name) => new Pairs(this, name));
  }

  numbers(name) {
    const planes = this.section(name);
    const numbers = new Uint32Array(planes.length >> 2);
    for (let plane = 0, at = 0; plane < 4; plane++)
      for (let i = 0; i < numbers.length; i++) numbers[i] |= planes[at++] << (8 * plane);
    return numbers;
  }
}

// The listed words of one length. A word is its index, and `unlisted` stands for all others.
class Vocabulary {
  constructor(file, length) {
    const cells = file.section(`words ${length}`);
    Object.assign(this, { cells, length, symbols: file.symbols, unlisted: cells.length / length });
    if (cells.length % length || cells.some((cell) => cell >= file.symbols.length))
      broken(`its words of ${length} letters are misspelt`);
    this.weights = lazily((place) => {
      const weights = cells.length ? file.numbers(`${place} ${length}`) : new Uint32Array(1);
      if (weights.length != this.unlisted + 1 || weights.subarray(0, -1).includes(0))
        broken(`its weights "${place} ${length}" do not suit its words`);
      return weights;
    });
  }

  row(word) {
    return this.cells.subarray(word * this.length, (word + 1) * this.length);
  }

  spell(word) {
    return Array.from(this.row(word), (cell) => this.symbols[cell]);
  }

  fitting(text, known) {
    const { cells, length, symbols } = this;
    const hidden = symbols.map((char) => char != "'" && !known.includes(char));
    const wanted = text.map((char) => symbols.indexOf(char));
    const fits = (cell, at) => (wanted[at] < 0 ? hidden[cell] : cell == wanted[at]);
    const words = [];
    for (let word = 0; word < this.unlisted; word++) {
      let at = 0;
      while (at < length && fits(cells[word * length + at], at)) at++;
      if (at == length) words.push(word);
    }
    return words;
  }
}

// The listed pairs for one length of word followed by another.
class Pairs {
  constructor(file, name) {
    this.gaps = file.numbers(`gaps ${name}`);
    this.codes = file.section(`lifts ${name}`);
    this.starts = [0];
    for (const count of file.numbers(`counts ${name}`)) this.starts.push(this.starts.at(-1) + count);
    const sizes = new Set([this.starts.at(-1), this.gaps.length, this.codes.length]);
    if (sizes.size > 1 || this.codes.some((code) => code >= LIFTS.length))
      broken(`its pairs "${name}" do not add up`);
  }

  // [i, j, lift] for each pair of the words firsts[i] and seconds[j].
  among(firsts, seconds) {
    const places = new Map(firsts.map((word, i) => [word, i]));
    const links = [];
    seconds.forEach((second, j) => {
      for (let at = this.starts[second], first = 0; at < this.starts[second + 1]; at++) {
        const i = places.get((first += this.gaps[at]));
        if (i !== undefined) links.push([i, j, LIFTS[this.codes[at]]]);
      }
    });
    return links;
  }
}

// The slots. Each has the `words` that fit, their `prior` weights followed by that of unlisted
// words, and its `links` to the slot before.

function readSlots(file, board, known) {
  const cells = [...board.replaceAll("’", "'")];
  const shape = cells.map((c) => (c == "_" || file.shares.has(c) ? "x" : c == "'" ? c : " ")).join("");
  const slotAt = (start, length) => {
    const [text, vocabulary] = [cells.slice(start, start + length), file.vocabulary(length)];
    const blanks = text.filter((char) => char == "_").length;
    return { start, text, blanks, vocabulary, words: vocabulary.fitting(text, known) };
  };
  const slots = [...shape.matchAll(/x+('x+)*/g)].flatMap(({ 0: word, index }) => {
    const whole = slotAt(index, word.length);
    if (whole.words.length) return [whole];
    return [...word.matchAll(/x+/g)].map((part) => slotAt(index + part.index, part[0].length));
  });
  const blank = slots.filter(({ text }) => text.every((char) => "_'".includes(char))).length;
  if (blank > MAX_BLANK_WORDS)
    throw new BoardError(`hints take at most ${MAX_BLANK_WORDS} words with no letter shown`);
  slots.forEach((slot, at) => {
    const before = slots[at - 1];
    const places = slots[at + 1] ? ["first", "middle"] : ["alone", "last"];
    slot.weights = slot.vocabulary.weights(places[+!!before]);
    slot.prior = slot.words.map((word) => slot.weights[word]);
    slot.prior.push(unlistedWeight(file, slot, known));
    const pairs = before && file.pairs(`${before.text.length} ${slot.text.length}`);
    slot.links = pairs?.among(before.words, slot.words) ?? [];
  });
  return slots;
}

function unlistedWeight({ shares }, { text, blanks, weights, prior }, known) {
  if (!prior.length) return 1;
  if (!blanks || text.includes("'")) return 0;
  const hidden = known.reduce((left, letter) => left - shares.get(letter), 1);
  const chance = text.reduce((p, char) => p * (char == "_" ? hidden : shares.get(char) * WORDLIKE), 1);
  const weight = Math.trunc(weights.at(-1) * Math.min(chance, 1));
  return weight < NEGLIGIBLE * sumOf(prior) ? 0 : weight;
}

// For each unguessed letter, the chance that an unlisted word in the slot lacks it.
function unlistedMisses({ spelling, shares }, { text, blanks, prior }, unguessed) {
  if (!blanks || !prior.at(-1)) return unguessed.map(() => 1);
  if (!spelling.number(43, 4))
    return scaled(unguessed.map((letter) => shares.get(letter))).map((p) => (1 - p) ** blanks);
  const scores = unguessed.map(() => 0);
  text.forEach((char, at) => char == "_" && spelling.addShares(text, at, unguessed, scores));
  return scores.map((score) => (1 - score / (WHOLE * blanks)) ** blanks);
}

// The chain of slots

// Each word's chance given the slots up to its own, and the totals that scaled them.
function forward(slots, priors) {
  const [chances, totals] = [[], []];
  priors.forEach((prior, at) => {
    const weights = prior.map((weight) => weight * UNLINKED);
    for (const [i, j, lift] of slots[at].links) weights[j] += prior[j] * chances[at - 1][i] * lift;
    totals.push(sumOf(weights));
    chances.push(weights.map((weight) => weight / (totals[at] || 1)));
  });
  return { chances, totals };
}

// Each word's weight from the slots after its own.
function backward(slots, priors) {
  const after = [priors.at(-1).map(() => 1)];
  for (let at = slots.length - 1; at > 0; at--) {
    const onward = scaled(priors[at].map((weight, j) => weight * after[0][j]));
    const ways = priors[at - 1].map(() => UNLINKED);
    for (const [i, j, lift] of slots[at].links) ways[i] += onward[j] * lift;
    after.unshift(ways);
  }
  return after;
}

// As `forward`, but in proportion to the best way to each word, not to all of them.
function bestBeginnings(slots, priors) {
  const beginnings = [];
  priors.forEach((prior, at) => {
    const before = beginnings[at - 1] ?? prior;
    const arriving = Array(prior.length).fill(UNLINKED * maxOf(before));
    for (const [i, j, lift] of slots[at].links)
      arriving[j] = Math.max(arriving[j], before[i] * (UNLINKED + lift));
    beginnings.push(scaled(prior.map((weight, j) => weight * arriving[j])));
  });
  return beginnings;
}

// A letter misses as often as the phrases whose blanks lack it weigh against them all.
function hitChances(file, slots, unguessed) {
  const misses = slots.map((slot) => unlistedMisses(file, slot, unguessed));
  const hidden = slots.map(({ text, words, vocabulary }) =>
    words.map((word) => vocabulary.row(word).filter((_, at) => text[at] == "_")),
  );
  const all = forward(slots, slots.map((slot) => slot.prior)).totals;
  return unguessed.map((letter, n) => {
    const cell = file.letters.indexOf(letter);
    const lacking = slots.map(({ prior }, at) =>
      prior.map((weight, j) => {
        const cells = hidden[at][j];
        return weight * (cells ? !cells.includes(cell) : misses[at][n]);
      }),
    );
    const miss = forward(slots, lacking).totals.reduce((p, total, at) => (p * total) / all[at], 1);
    return Math.max(0, 1 - miss);
  });
}

function slotAdvice(slots) {
  const priors = slots.map((slot) => slot.prior);
  const [before, after] = [forward(slots, priors).chances, backward(slots, priors)];
  return slots.map(({ text, words, vocabulary }, at) => {
    const chances = scaled(before[at].map((chance, j) => chance * after[at][j]));
    const best = largest(chances.slice(0, -1), WORDS_SHOWN);
    const row = (j) => ({
      word: vocabulary.spell(words[j]).join(""),
      probability: rounded(chances[j]),
    });
    return { board: text.join(""), candidates: words.length, words: best.map(row) };
  });
}

// Endings are ranked by their best beginning, so keeping a few of them loses none.
function bestPhrases({ blocked }, board, slots) {
  if (slots.some(({ blanks, words }) => blanks && !words.length)) return [];
  const { totals } = forward(slots, slots.map((slot) => slot.prior));
  const priors = slots.map(({ prior, words }) => (words.length ? prior.slice(0, -1) : prior));
  const beginnings = bestBeginnings(slots, priors);
  let phrases = [{ path: [], chance: 1 }];
  for (let at = slots.length; at--; ) {
    const leaders = largest(beginnings[at], PHRASES_SHOWN);
    const longer = phrases.flatMap(({ path, chance }) => {
      const links = slots[at + 1]?.links.filter(([, j]) => j == path[0]) ?? [];
      const lifts = new Map(links.map(([i, , lift]) => [i, lift]));
      const words = [...new Set([...leaders, ...lifts.keys()])].sort((i, j) => i - j);
      return words.map((i) => {
        const linked = (chance * (UNLINKED + (lifts.get(i) ?? 0))) / totals[at];
        const rank = linked * beginnings[at][i];
        return { path: [i, ...path], chance: linked * priors[at][i], rank };
      });
    });
    phrases = longer.sort((a, b) => b.rank - a.rank).slice(0, PHRASES_SHOWN);
  }
  return phrases.flatMap(({ path, chance }) => {
    const cells = [...board];
    const spelt = slots.map(({ start, text, blanks, words, vocabulary }, at) => {
      const word = blanks ? vocabulary.spell(words[path[at]]) : text;
      text.forEach((char, i) => char == "_" && (cells[start + i] = word[i]));
      return word.join("");
    });
    if (blocked.some((run) => ` ${spelt.join(" ")} `.includes(` ${run} `))) return [];
    return { phrase: cells.join(""), probability: rounded(chance) };
  });
}

class Hints {
  #file;

  constructor(file, credit) {
    this.#file = file;
    this.alphabet = file.player.alphabet;
    this.credit = String(credit);
  }

  #read(given, guessed, free) {
    const { player, spelling } = this.#file;
    const asked = [...guessed];
    const game = player.game(given, asked);
    const [settled, open] = [spelling.known(asked), spelling.known(free)];
    const { board } = game;
    const known = [...game.guessed].filter((char) => settled.includes(char) || !open.includes(char));
    const unguessed = spelling.order.filter((letter) => !known.includes(letter));
    if (!unguessed.length) game.guess(); // it refuses a board that still has blanks
    return { board, known, unguessed, slots: readSlots(this.#file, board, known) };
  }

  #chances({ board, unguessed, slots }) {
    const ranked = new Map();
    if (!board.includes("_")) return ranked;
    const left = hitChances(this.#file, slots, unguessed).map((p, n) => [unguessed[n], p]);
    while (left.length) {
      const enough = maxOf(left.map(([, chance]) => chance)) - TIE;
      ranked.set(...left.splice(left.findIndex(([, chance]) => chance >= enough), 1)[0]);
    }
    return ranked;
  }

  guess(board, guessed = "", free = "") {
    return this.chances(board, guessed, free).keys().next().value ?? null;
  }

  chances(board, guessed = "", free = "") {
    return this.#chances(this.#read(board, guessed, free));
  }

  advise(given, guessed = "", free = "") {
    const position = this.#read(given, guessed, free);
    const { board, known, slots } = position;
    const letters = [...this.#chances(position)].map(([letter, chance]) => ({
      letter,
      probability: rounded(chance),
    }));
    return {
      board,
      missed: known.filter((letter) => !board.includes(letter)).join(""),
      guess: letters[0]?.letter ?? null,
      letters,
      slots: slotAdvice(slots),
      phrases: bestPhrases(this.#file, board, slots),
    };
  }

  doubt(board, guessed = "", confirmed = "", free = "") {
    const { known, slots } = this.#read(board, guessed, free);
    const trusted = this.#file.spelling.known(confirmed);
    const doubted = this.#file.letters.filter((c) => known.includes(c) && !trusted.includes(c));
    let [doubt, heaviest] = [null, 0];
    for (const { text, blanks, words, weights, vocabulary } of slots)
      for (const letter of blanks && !words.length ? doubted : []) {
        const without = text.map((char) => (char == letter ? "_" : char));
        for (const word of vocabulary.fitting(without, known.filter((char) => char != letter))) {
          const spelt = vocabulary.spell(word);
          const slips = spelt.filter((char, at) => (char == letter) != (text[at] == letter));
          const weight = weights[word] * SLIP ** slips.length;
          if (weight > heaviest) [doubt, heaviest] = [{ letter, word: spelt.join("") }, weight];
        }
      }
    return doubt;
  }
}
