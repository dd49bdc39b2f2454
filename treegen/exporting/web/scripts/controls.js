// Starts the page, and turns what the person does into moves.

import { readGiven, readLetters, westernDigits } from "./boards.js";
import { element, say, write } from "./document.js";
import { History } from "./history.js";
import { accept, guess, isStarted, proceed, setup, tap, uncheck } from "./rules.js";
import { withSecrets } from "./secrets.js";
import { openTiles, show, showAlphabet } from "./view.js";

const DOUBLE_TAP = { ms: 500, pixels: 40 };
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

export async function start(openSolver) {
  try {
    const actions = play(withSecrets(await openSolver()));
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
  }

  showAlphabet(solver);
  showNewTurn();
  return {
    history,
    amend,
    tap: (at) => amend(tap(history.game, history.turn, at)),
    accept: () => move(accept(history.game, history.turn)),
    check: () => move({ ...history.game, claim: "" }),
    back: () => move(uncheck(history.game)),
    give(field) {
      amend({ given: { ...history.game.given, [field.name]: field.value } });
      if (readGiven(field.value, solver).letter) stepFrom(field, 1);
    },
    newGame: () => isStarted(history.game) && move(setup(history.game.difficulty)),
    swap: () => move(setup(history.game.difficulty ? undefined : "any")),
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
      if (history.turn.phase != "guessing") showNewTurn();
    },
  };
}

// Tells the second half of a double tap, which must not answer a question that was not seen: it is
// on the same button, or on one that has taken its spot. A tap anywhere else counts at once.
function doubleTaps() {
  let last;
  function forget() {
    clearTimeout(last?.timer);
    last?.button.classList.remove("paused");
    last = null;
  }
  const isOnSpot = (x, y) =>
    x >= last.box.left &&
    x <= last.box.right &&
    y >= last.box.top &&
    y <= last.box.bottom &&
    Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP.pixels;

  return (button, { x, y }) => {
    if (last && (button == last.button || isOnSpot(x, y))) return true;
    forget();
    const box = button.getBoundingClientRect();
    last = { button, box, x, y, timer: setTimeout(forget, DOUBLE_TAP.ms) };
    button.classList.add("paused");
    return false;
  };
}

function listenToTaps(actions) {
  const field = element("lengths");
  const setLengths = () => actions.amend({ lengths: field.value });
  // By the id of a button, or of its group.
  const onPress = {
    undo: actions.undo,
    "new-game": actions.newGame,
    proceed: actions.proceed,
    accept: actions.accept,
    check: actions.check,
    back: actions.back,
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
  const isRepeat = doubleTaps();
  element("app").onclick = (event) => {
    const button = event.target.closest("button:enabled");
    if (!button || (event.detail && isRepeat(button, event))) return;
    onPress[button.closest("[id]").id](button.value);
  };
  field.oninput = setLengths;
  element("claim").oninput = ({ target }) => actions.amend({ claim: target.value });
  element("difficulty").oninput = ({ target }) => actions.amend({ difficulty: target.value });
  element("board").oninput = ({ target }) => actions.give(target);
  element("board").addEventListener("focusin", ({ target }) => target.select?.()); // to type over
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
    if (key == "Escape" && turn.phase == "checking") return actions.back;
    if (target.matches("#board input")) {
      const step = { " ": 1, Backspace: !target.value && -1 }[key] ?? alongBoard(ARROWS[key]);
      return step && (() => stepFrom(target, step));
    }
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

const alongBoard = (right) => (element("board").dir == "rtl" ? -right : right);

// To the next or the previous of the fields for free letters.
function stepFrom(field, step) {
  const fields = openTiles();
  fields[fields.indexOf(field) + step]?.focus();
}

// The open places and the main button make a ring.
function moveFocus(right) {
  const ring = [element("proceed"), ...openTiles()];
  const at = Math.max(ring.indexOf(document.activeElement), 0);
  ring.at((at + alongBoard(right)) % ring.length).focus();
}
