// Boards, such as "_c_ cr__m", and the ways that people type them.

export const LIMITS = { letters: 64, words: 15 }; // together, within a board's 1,024 characters

const WORD = /^'?\d+(['-]\d+)*'?$/;
const OTHER_DIGITS = /[٠-٩۰-۹]/g; // an Arabic or Persian keypad's
const SILENT = /[\p{M}\p{Cf}]/u;

export const WORD_ON_BOARD = /[^ '-]+/g;

export const isPlace = (char) => !" '-".includes(char);
export const blanked = (board) => board.replace(/[^ '-]/gu, "_");
export const wordsOn = (board) => board.match(WORD_ON_BOARD) ?? [];
export const lengthsOn = (board) => wordsOn(blanked(board)).map((word) => word.length);

// The words of a board that a word list can be expected to hold. Lists have few single letters,
// and seldom the pieces that an apostrophe leaves.
export const listableWords = (board) =>
  board.split(/[ -]/).filter((word) => /^[^']{2,}$/u.test(word));

// What these letters show of a text.
export const shownOf = (text, letters) =>
  text.replace(/[^ '-]/gu, (char) => (letters.includes(char) ? char : "_"));

export function fitsBoard(text, board, guessed) {
  const [chars, shown] = [[...text], [...board]];
  const fits = (char, at) =>
    shown[at] == "_" ? isPlace(char) && !guessed.includes(char) : shown[at] == char;
  return chars.length == shown.length && chars.every(fits);
}

// For each character of a board, a name that lasts when other words change their lengths: "1:0"
// for the second word's first place.
export function placeNames(board) {
  let [word, place] = [0, 0];
  return [...board].map((char) => {
    if (isPlace(char)) return `${word}:${place++}`;
    if (place) [word, place] = [word + 1, 0];
    return "";
  });
}

// Each character of a text as it is written, with the `letters` that it plays as: "ss" for ß, and
// none for a digit or a comma. A point or stress mark that is no letter stays with its character.
export function cellsOf(text, { playsAs }) {
  const cells = [];
  for (const char of text.normalize()) {
    const letters = playsAs[char] ?? "";
    if (!letters && SILENT.test(char) && cells.length) cells.at(-1).text += char;
    else cells.push({ text: char, letters });
  }
  return cells;
}

// The numbers, from 1, of the places that hold a letter: on a board, or in a list of its cells.
export const placesOf = (letter, board) =>
  [...board].filter(isPlace).flatMap((cell, i) => (cell.includes(letter) ? [i + 1] : []));

export const westernDigits = (text) =>
  text.normalize("NFKC").replace(OTHER_DIGITS, (digit) => digit.charCodeAt() % 16);

const plainMarks = (text) => text.replace(/[‘’ʼ׳]/g, "'").replace(/[‐–־]/g, "-");
export const tidied = (text) => plainMarks(text.normalize()).trim().replace(/\s+/g, " ");

export const isWithinLimits = (lengths) =>
  lengths.length <= LIMITS.words && lengths.every((n) => n >= 1 && n <= LIMITS.letters);

// Each reader gives what it read, or a `problem`: the name of a text, and its values.

// 5, or 3 5 for a phrase, 3'1 for "don't" and 1-3 for "x-ray", as a blank board.
export function readLengths(typed) {
  const text = plainMarks(westernDigits(typed));
  const words = text.match(/[^\s,،]+/g);
  if (!words?.every((word) => WORD.test(word))) return { problem: ["not_lengths"] };
  if (!isWithinLimits(text.match(/\d+/g).map(Number))) return { problem: ["too_long", LIMITS] };
  return { board: words.join(" ").replace(/\d+/g, (length) => "_".repeat(length)) };
}

// Letters in any case, with the file's folding.
export function readLetters(typed, { alphabet, playsAs }) {
  const spelt = [...tidied(typed)].flatMap((char) => [...(playsAs[char] ?? char)]);
  // A point or stress mark that made no other letter takes no place, nor does an invisible one.
  const chars = spelt.filter((char) => alphabet.includes(char) || !SILENT.test(char));
  const letter = chars.find((char) => isPlace(char) && !alphabet.includes(char));
  return letter ? { problem: ["not_a_letter", { letter }] } : { letters: chars.join("") };
}

// The first letter in a text that takes several places, such as ß, with those `letters`.
export function doubleIn(text, solver) {
  const cell = cellsOf(text, solver).find(({ letters }) => [...letters].length > 1);
  return cell && { letter: cell.text, letters: cell.letters };
}

// The one letter of a place.
export function readGiven(typed, solver) {
  const { letters = "" } = readLetters(typed, solver);
  if (blanked(letters) == "_") return { letter: letters };
  const double = doubleIn(typed, solver);
  return { problem: double ? ["counts_as", double] : ["not_a_letter", { letter: typed }] };
}

// The numbers of places, as in "2 12". On a board of up to nine, they need no space between them.
export const readPlaces = (typed, board) =>
  (typed.match(placesOf("_", blanked(board)).length > 9 ? /\d+/g : /\d/g) ?? []).map(Number);
