// Lengths as people type them: 5, or 3 5 for a phrase, 3'1 for "don't" and 1-3 for "x-ray".

export const LIMITS = { letters: 64, words: 15 }; // together, within a board's 1,024 characters

const WORD = /^'?\d+(['-]\d+)*'?$/;
const OTHER_DIGITS = /[٠-٩۰-۹]/g; // an Arabic or Persian keypad's

export const westernDigits = (text) =>
  text.normalize("NFKC").replace(OTHER_DIGITS, (digit) => digit.charCodeAt() % 16);

// The blank board, or the name of the text that says why there is none.
export function readLengths(typed) {
  const text = westernDigits(typed)
    .replace(/[‘’ʼ׳]/g, "'")
    .replace(/[‐–־]/g, "-");
  const words = text.match(/[^\s,،]+/g);
  if (!words?.every((word) => WORD.test(word))) return { problem: "not_lengths" };
  const lengths = text.match(/\d+/g).map(Number);
  if (lengths.length > LIMITS.words || lengths.some((n) => n < 1 || n > LIMITS.letters))
    return { problem: "too_long" };
  return { board: words.join(" ").replace(/\d+/g, (length) => "_".repeat(length)) };
}

export const lengthsOn = (board) => board.match(/[^ '-]+/g).map((word) => [...word].length);
