// The page's one state: the game, and the games that Undo goes back through. It saves itself.

import { restored, setup, turnOf, unmarked } from "./rules.js";

const MOST_KEPT = 200;
// A reload finds its own tab's game; a new tab finds the last one played.
const STORES = ["sessionStorage", "localStorage"];

export class History {
  #key;
  #solver;

  constructor(solver) {
    this.#key = `hangman 1 ${location.pathname} ${solver.alphabet}`;
    this.#solver = solver;
    const resume = (store) => {
      const saved = JSON.parse(window[store].getItem(this.#key)).slice(-MOST_KEPT - 1);
      this.#show(saved.map((game) => restored(game, solver)));
    };
    if (!STORES.some((store) => succeeds(() => resume(store)))) this.#show([setup()]);
  }

  get game() {
    return this.games.at(-1);
  }

  get previous() {
    return this.games.at(-2);
  }

  get hasMarks() {
    const { phase, draft, board } = this.turn;
    return phase == "asking" && Boolean(draft != board || this.game.typed);
  }

  // While the person guesses, it would only throw the game away.
  get canUndo() {
    return this.hasMarks || Boolean(this.previous && !this.game.secret);
  }

  // A change within a turn, such as a mark.
  amend(game) {
    this.#keep([...this.games.slice(0, -1), game]);
  }

  advance(game) {
    this.#keep([...this.games.slice(-MOST_KEPT, -1), unmarked(this.game), game]);
  }

  // Takes back the marks, or with none the last move.
  undo() {
    if (this.hasMarks) this.amend(unmarked(this.game));
    else if (this.canUndo) this.#keep(this.games.slice(0, -1));
  }

  // The turn comes first, so a game that the solver cannot play is neither shown nor saved.
  #show(games) {
    this.turn = turnOf(games.at(-1), this.#solver);
    this.games = games;
  }

  #keep(games) {
    this.#show(games);
    const saved = JSON.stringify(games);
    for (const store of STORES) succeeds(() => window[store].setItem(this.#key, saved));
  }
}

// Storage may be forbidden, full or damaged, and the game goes on without it.
function succeeds(action) {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}
