// The page's one state: the game, and the games that Undo goes back through. It saves itself.

import { setup, unmarked } from "./rules.js";

const MOST_KEPT = 200;
// A reload finds its own tab's game; a new tab finds the last one played.
const STORES = ["sessionStorage", "localStorage"];

export class History {
  #key;
  #games;

  // `check` throws if a saved game cannot be played.
  constructor(key, check) {
    this.#key = key;
    const saved = STORES.map((store) =>
      attempt(() => {
        const games = JSON.parse(window[store].getItem(key));
        games.forEach(check);
        return games.length && games;
      }),
    );
    this.#games = saved.find(Boolean) || [setup()];
  }

  get game() {
    return this.#games.at(-1);
  }

  get canUndo() {
    return this.#games.length > 1 || this.#hasMarks;
  }

  get #hasMarks() {
    return this.game.draft != this.game.board;
  }

  // A change within a turn, such as a mark.
  amend(game) {
    this.#keep([...this.#games.slice(0, -1), game]);
  }

  advance(game) {
    this.#keep([...this.#games.slice(-MOST_KEPT).map(unmarked), game]);
  }

  // Takes back the marks, or with none the last move.
  undo() {
    if (this.#hasMarks) this.amend(unmarked(this.game));
    else if (this.canUndo) this.#keep(this.#games.slice(0, -1));
  }

  #keep(games) {
    this.#games = games;
    for (const store of STORES)
      attempt(() => window[store].setItem(this.#key, JSON.stringify(games)));
  }
}

// Storage may be forbidden, full or damaged, and the game goes on without it.
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}
