// Playing by keyboard: numbers mark places, arrows move between them, and Backspace undoes.

import { element } from "./document.js";
import { westernDigits } from "./lengths.js";
import { openTiles, tiles } from "./tiles.js";

const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

export function listenToKeys({ markTile, undo }) {
  let number = ""; // the place being typed

  // On a long board, 1 marks the first place, and a 2 straight after it makes that the twelfth.
  function typeDigit(digit) {
    const tile = (place) => tiles()[place - 1];
    if (tile(number) && tile(number + digit)) markTile(tile(number));
    else number = "";
    number += digit;
    if (tile(number)) markTile(tile(number));
    element("proceed").focus({ preventScroll: true });
  }

  // What a key does, if anything, in place of what the browser would do.
  function actionOf(key) {
    const digit = westernDigits(key);
    if (/^\d$/.test(digit) && openTiles().length) return () => typeDigit(digit);
    // A space after a number ends it, and must not press the button that has the focus.
    if (number && (key == " " || key == ",")) return () => (number = " ");
    number = "";
    if (key == "Backspace") return undo;
    if (key in ARROWS) return () => moveFocus(ARROWS[key]);
  }

  addEventListener("pointerdown", () => (number = ""));
  addEventListener("keydown", (event) => {
    const { key, repeat, target } = event;
    if (repeat && key == "Enter") event.preventDefault(); // held, it would answer questions unseen
    if (target == element("lengths") || event.altKey || event.ctrlKey || event.metaKey) return;
    const action = key != "Shift" && actionOf(key); // some layouts need Shift for each digit
    if (!action) return;
    event.preventDefault();
    if (!repeat) action();
  });
}

// The open places and the main button make a ring.
function moveFocus(right) {
  const ring = [element("proceed"), ...openTiles()];
  const step = element("board").dir == "rtl" ? -right : right;
  const at = Math.max(ring.indexOf(document.activeElement), 0);
  ring.at((at + step) % ring.length).focus();
}
