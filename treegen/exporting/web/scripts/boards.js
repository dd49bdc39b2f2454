// Boards, such as "_c_ cr__m", and the ways that people type them.

export const LIMITS = { letters: 64, words: 15 }; // together, within a board's 1,024 characters

const WORD = /^'?\d+(['-]\d+)*'?$/;
const OTHER_DIGITS = /[٠-٩۰-۹]/g; // an Arabic or Persian keypad's

export const isPlace = (char) => !" '-".includes(char);
export const blanked = (board) => board.replace(/[^ '-]/gu, "_");
export const lengthsOn = (board) => (blanked(board).match(/_+/g) ?? []).map((word) => word.length);

// The numbers, from 1, of the places that hold a letter.
export const placesOf = (letter, board) =>
  [...board].filter(isPlace).flatMap((char, i) => (char == letter ? [i + 1] : []));

export const westernDigits = (text) =>
  text.normalize("NFKC").replace(OTHER_DIGITS, (digit) => digit.charCodeAt() % 16);

const plainMarks = (text) => text.replace(/[‘’ʼ׳]/g, "'").replace(/[‐–־]/g, "-");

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
  const text = plainMarks(typed.normalize()).trim().replace(/\s+/g, " ");
  const spelt = [...text].flatMap((char) => [...(playsAs[char] ?? char)]);
  // A point or stress mark that made no other letter takes no place, nor does an invisible one.
  const chars = spelt.filter((char) => alphabet.includes(char) || !/[\p{M}\p{Cf}]/u.test(char));
  const letter = chars.find((char) => isPlace(char) && !alphabet.includes(char));
  return letter ? { problem: ["not_a_letter", { letter }] } : { letters: chars.join("") };
}

// The numbers of places, as in "2 12". On a board of up to nine, they need no space between them.
export const readPlaces = (typed, board) =>
  (typed.match(placesOf("_", blanked(board)).length > 9 ? /\d+/g : /\d/g) ?? []).map(Number);
