// Starts the page, and turns what the person does into moves.

import { readLetters, westernDigits } from "./boards.js";
import { element, say, secrets, write } from "./document.js";
import { History } from "./history.js";
import { accept, guess, isStarted, proceed, setup, tap } from "./rules.js";
import { openTiles, show, showAlphabet } from "./view.js";

// For this long after a tap, its button takes no other. After a move none of the game's does, so
// the second half of a double tap never answers a question that was not seen.
const PAUSE_MS = 500;
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

export async function start(openSolver) {
  try {
    const actions = play(await openSolver());
    listenToTaps(actions);
    listenToKeys(actions);
  } catch (error) {
    write("status", say("broken", { reason: error.message }));
  }
}

// Shows the saved game, or a new one, and gives all that the person can do.
function play(solver) {
  const history = new History(solver);

  function amend(changes) {
    history.amend({ ...history.game, ...changes });
    show(history, solver);
  }

  function showNewTurn() {
    show(history, solver);
    const { phase } = history.turn;
    const id = { setup: "lengths", checking: "claim", guessing: "letters" }[phase] ?? "proceed";
    element(id).focus({ preventScroll: true });
    element("prompt").scrollIntoView({ block: "nearest" });
  }

  function move(game) {
    history.advance(game);
    showNewTurn();
    pause(element("play"));
  }

  showAlphabet(solver);
  showNewTurn();
  return {
    history,
    amend,
    tap: (at) => amend(tap(history.game, history.turn, at)),
    accept: () => move(accept(history.game, history.turn)),
    check: () => move({ ...history.game, claim: "" }),
    newGame: () => isStarted(history.game) && move(setup(history.game.difficulty)),
    swap() {
      const usual = "medium" in secrets ? "medium" : Object.keys(secrets)[0];
      move(setup(history.game.difficulty ? undefined : usual));
    },
    undo() {
      history.undo();
      showNewTurn();
    },
    proceed() {
      const { game, games, turn } = history;
      if (turn.phase == "guessing") return;
      if (!turn.problem) return move(proceed(game, turn, games));
      show(history, solver, true);
      element("problem").scrollIntoView({ block: "nearest" });
    },
    guess(typed) {
      const { letters = "" } = readLetters(typed, solver);
      // Amended, since a guess that could be undone would be no game.
      for (const letter of letters.replace(/[ '-]/g, ""))
        if (history.turn.phase == "guessing") amend(guess(history.game, letter));
      if (history.turn.phase == "guessing") return;
      showNewTurn();
      pause(element("play"));
    },
  };
}

const timers = new Map();

function pause(scope) {
  clearTimeout(timers.get(scope));
  scope.classList.add("paused");
  timers.set(
    scope,
    setTimeout(() => scope.classList.remove("paused"), PAUSE_MS),
  );
}

function listenToTaps(actions) {
  const field = element("lengths");
  const setLengths = () => actions.amend({ lengths: field.value, given: {} });
  // By the id of a button, or of its group.
  const onPress = {
    undo: actions.undo,
    "new-game": actions.newGame,
    proceed: actions.proceed,
    accept: actions.accept,
    check: actions.check,
    swap: actions.swap,
    board: actions.tap,
    letters: actions.guess,
    // A phone's numeric keypad has no space, apostrophe or hyphen.
    separators(mark) {
      field.setRangeText(mark, field.selectionEnd, field.selectionEnd, "end");
      field.focus();
      setLengths();
    },
  };
  // A tap leaves the focus where it is: so a phone's keypad stays, and Enter still answers.
  document.body.onmousedown = (event) => {
    if (event.target.closest("button, summary")) event.preventDefault();
  };
  element("app").onclick = ({ target, detail: taps }) => {
    const button = target.closest("button:enabled");
    if (!button || (taps && button.closest(".paused"))) return;
    if (taps) pause(button);
    onPress[button.closest("[id]").id](button.value);
  };
  field.oninput = setLengths;
  element("claim").oninput = ({ target }) => actions.amend({ claim: target.value });
  element("difficulty").oninput = ({ target }) => actions.amend({ difficulty: target.value });
  element("board").oninput = ({ target }) =>
    actions.amend({ given: { ...actions.history.game.given, [target.name]: target.value } });
}

function listenToKeys(actions) {
  const { history } = actions;

  // What a key does, if anything, in place of what the browser would do.
  function actionOf({ key, target }) {
    const { game, turn, previous } = history;
    // A button that was reached by Tab keeps its Enter. A place has Space.
    const isOwn = target.matches("button:not(#proceed, #board *), summary, a");
    if (key == "Enter") return !isOwn && actions.proceed;
    if (key in ARROWS && turn.phase == "asking") return () => moveFocus(ARROWS[key]);
    if (target.matches("input:not([type=radio])")) return;
    if (turn.phase == "guessing") return /^\p{L}$/u.test(key) && (() => actions.guess(key));

    const type = (typed) => () => actions.amend({ typed });
    const digit = westernDigits(key);
    if (turn.phase == "setup" && /^\d$/.test(digit)) element("lengths").focus();
    if (turn.phase == "asking") {
      if (/^\d$/.test(digit)) return type(game.typed + digit);
      // A space after a number ends it, and must not press the button that has the focus.
      if (game.typed && /^[ ,]$/.test(key) && !target.closest("#board"))
        return type(`${game.typed.trim()} `);
      if (game.typed && key == "Backspace") return type(game.typed.trim().slice(0, -1));
    }
    // It stays within this game: only the Undo button goes back to its setup, or to the last game.
    const canGoBack = history.hasMarks || (game.board && previous?.board);
    if (key == "Backspace") return canGoBack ? actions.undo : () => {};
  }

  document.body.onkeydown = (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.isComposing) return;
    const action = actionOf(event);
    // Held, Enter would answer questions unseen.
    if (action || (event.repeat && event.key == "Enter")) event.preventDefault();
    if (action && !event.repeat) action();
  };
}

// The open places and the main button make a ring.
function moveFocus(right) {
  const ring = [element("proceed"), ...openTiles()];
  const step = element("board").dir == "rtl" ? -right : right;
  const at = Math.max(ring.indexOf(document.activeElement), 0);
  ring.at((at + step) % ring.length).focus();
}
