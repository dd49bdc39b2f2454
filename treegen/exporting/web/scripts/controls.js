// Starts the page, and turns what the person does into moves.

import { element, lives, say, write } from "./document.js";
import { History } from "./history.js";
import { listenToKeys } from "./keyboard.js";
import { accept, mark, proceed, setup, turnOf } from "./rules.js";
import { show } from "./view.js";

// For this long after a move nothing can be answered, so the second half of a double tap is not
// taken for an answer to a question that was never seen.
const PAUSE_MS = 500;

export async function start(openSolver) {
  try {
    play(await openSolver());
  } catch (error) {
    write("status", say("broken", { reason: error.message }));
  }
}

function play(solver) {
  const key = `hangman 1 ${location.pathname} ${solver.alphabet}`;
  const history = new History(key, (game) => check(game, solver));
  const field = element("lengths");
  let turn;
  let pause = null;

  function showTurn() {
    turn = turnOf(history.game, solver, lives);
    show(history, turn, solver);
  }

  function showNewTurn() {
    showTurn();
    if (document.activeElement != element("undo"))
      (turn.phase == "setup" ? field : element("proceed")).focus({ preventScroll: true });
    element("prompt").scrollIntoView({ block: "nearest" });
  }

  function setPause(timer) {
    clearTimeout(pause);
    pause = timer;
    for (const id of ["proceed", "accept"])
      element(id).setAttribute("aria-disabled", timer != null);
  }

  function move(game) {
    history.advance(game);
    showNewTurn();
    setPause(setTimeout(() => setPause(null), PAUSE_MS));
  }

  function undo() {
    history.undo();
    showNewTurn();
  }

  function type(lengths, refused = false) {
    history.amend({ lengths, refused });
    showTurn();
    field.focus();
  }

  function markTile(tile) {
    history.amend(mark(history.game, turn, tile.value));
    show(history, turn, solver);
  }

  element("undo").onclick = undo;
  element("new-game").onclick = () => turn.phase == "setup" || move(setup());
  element("accept").onclick = () => pause || move(accept(history.game, turn));
  element("form").onsubmit = (event) => {
    event.preventDefault();
    if (pause) return;
    if (turn.problem) type(field.value, true);
    else move(proceed(history.game, turn));
  };
  field.oninput = () => type(field.value);
  // A phone's numeric keypad has no space, apostrophe or hyphen.
  onButtons("separators", ({ value }) => {
    field.setRangeText(value, field.selectionEnd, field.selectionEnd, "end");
    type(field.value);
  });
  onButtons("board", markTile);
  listenToKeys({ markTile, undo });
  showNewTurn();

  // A tap on one of these leaves the focus, and so a phone's keypad, where it is.
  function onButtons(id, action) {
    element(id).onmousedown = (event) => event.preventDefault();
    element(id).onclick = ({ target }) => {
      const button = target.closest("button:enabled");
      if (button && !pause) action(button);
    };
  }
}

function check({ board, guessed, draft, confirmed, lengths }, solver) {
  const strings = board ? [board, guessed, draft, confirmed] : [lengths];
  if (strings.some((each) => typeof each != "string")) throw new TypeError("not a saved game");
  if (board) solver.player.game(board, guessed);
}
