// The board, as a button for each letter's place.

import { create, element, say, texts } from "./document.js";
import { canMark } from "./rules.js";

const LONGEST_UNBROKEN = 20; // on a phone, narrower places could not be tapped
const LONGEST_WITH_WIDE_PLACES = 14; // a longer phrase gets narrower ones, to take fewer rows

const isPlace = (char) => !" '-".includes(char);
export const tiles = () => [...element("board").querySelectorAll("button")];
export const openTiles = () => tiles().filter((tile) => !tile.disabled);

// The numbers, from 1, of the places that hold a letter.
export const placesOf = (letter, board) =>
  [...board].filter(isPlace).flatMap((char, i) => (char == letter ? [i + 1] : []));

export const spelledOut = (board) =>
  [...board].map((char) => ({ _: texts.blank, " ": "/" })[char] ?? char).join(", ");

export function showBoard(board, turn) {
  const chars = [...board];
  layOut(chars.map((char) => (isPlace(char) ? "_" : char)).join(""));
  tiles().forEach((tile, i) => {
    const char = chars[tile.value];
    const place = say("place", { number: i + 1 }).textContent;
    tile.dataset.place = i + 1;
    tile.disabled = !canMark(char, turn);
    tile.firstChild.textContent = char == "_" ? "" : char;
    tile.setAttribute("aria-label", `${place}: ${spelledOut(char)}`);
    if (tile.disabled) tile.removeAttribute("aria-pressed");
    else tile.setAttribute("aria-pressed", char != "_");
  });
  // Tab stops once on the board, and the arrows move within it.
  openTiles().forEach((tile, i) => (tile.tabIndex = i ? -1 : 0));
}

// The buttons last as long as the board's shape, and so does the focus on one.
function layOut(shape) {
  const board = element("board");
  if (board.dataset.shape == shape) return;
  board.dataset.shape = shape;

  const tile = (at) => create("button", { type: "button", value: at }, create("b"));
  const words = [...shape.matchAll(/[^ ]+/g)];
  const rows = words.map(({ 0: word, index }) =>
    [...word].map((char, i) => (char == "_" ? tile(index + i) : create("span", {}, char))),
  );
  board.replaceChildren(...rows.map((row) => create("div", {}, ...row)));

  const longest = Math.max(...rows.map((row) => row.length), 1);
  const columns = Math.ceil(longest / Math.ceil(longest / LONGEST_UNBROKEN));
  const least = shape.length > LONGEST_WITH_WIDE_PLACES ? 11 : 0;
  board.style.setProperty("--columns", Math.max(columns, least));
}
