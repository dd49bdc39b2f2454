// The one view: everything on the page, from the game and its turn.

import { blanked, isPlace, lengthsOn, placesOf } from "./boards.js";
import { create, element, finals, lives, locale, say, texts, write, written } from "./document.js";
import { isStarted } from "./rules.js";

const LONGEST_UNBROKEN = 20; // on a phone, narrower places could not be tapped
const LONGEST_WITH_WIDE_PLACES = 14; // a longer phrase gets narrower ones, to take fewer rows

// `isRefused` says that the main button was pressed in spite of the turn's problem.
export function show({ game, turn, canUndo }, solver, isRefused = false) {
  const { phase, problem } = turn;
  const [question, advice, action] = wording(game, turn);
  element("app").dataset.phase = phase;
  element("app").dataset.winner = { you_win: "person", i_win: "page" }[question] ?? "";
  element("app").classList.toggle("lost", Boolean(turn.lost));
  for (const part of element("app").querySelectorAll("[data-phases]"))
    part.hidden = !part.dataset.phases.split(" ").includes(phase);
  element("undo").setAttribute("aria-disabled", !canUndo);
  element("new-game").setAttribute("aria-disabled", !isStarted(game));

  showFields(game, isRefused);
  showBoard(game, turn);
  showLetters(game, turn);
  showScore(game, turn);
  showPrompt(game, turn, solver, question, advice);
  showAction(turn, action);
  showSuspicion(turn);
  showFaults(turn);
  showUnknownLengths(turn, solver);
  write("problem", problem && (isRefused || turn.isUrgent) && say(...problem));
  solver.showThinking?.(turn.thinking);
  element("status").hidden = true;
  element("app").hidden = false;
}

// The names of the texts for the heading, the line below it, and the main button.
function wording({ guessed }, { phase, board, letter, lost, problem, faults }) {
  const [question, no] = board.includes(letter) ? ["another", "no_other"] : ["question", "no"];
  const isHit = guessed && board.includes([...guessed].at(-1));
  return {
    setup: ["think", "think_advice", "start"],
    asking: [question, lost ? "going_on" : "question_advice", no],
    lost: ["you_win", "out_of_lives", "go_on"],
    stuck: ["you_win", "out_of_letters", "play_again"],
    found: lost ? ["you_win", "found_late", "play_again"] : ["i_win", "found", "play_again"],
    checking: ["check", "check_advice", problem ? "check" : faults?.length ? "correct" : "back"],
    choosing: ["guess_mine", "guess_mine_advice", "start"],
    guessing: ["pick", !guessed ? "pick_advice" : isHit ? "hit" : "miss", "start"],
    solved: ["you_win", "found", "play_again"],
    hanged: ["i_win", "found", "play_again"],
  }[phase];
}

// The language's convention, and a button for each letter.
export function showAlphabet({ alphabet, playsAs }) {
  const letters = [...alphabet].sort(new Intl.Collator(locale(element("letters").lang)).compare);
  const base = (letter) => letter.normalize("NFD")[0];
  const accented = letters.filter((each) => base(each) != each && alphabet.includes(base(each)));
  const folds = foldsOf(playsAs);
  const doubles = folds.filter((fold) => [...fold.letters].length > 1);
  const accents = folds.filter((fold) => fold.letter != base(fold.letter));
  const example = accents.find(({ letter }) => letter == "é") ?? accents[0];
  const forms = Object.values(finals).join(" ");
  write(
    "alphabet",
    example && say("accents", example),
    accented.length && say("own_letters", { letters: accented.join(" ") }),
    forms && say("final_forms", { letters: forms }),
    ...doubles.filter((fold) => !accents.includes(fold)).map((fold) => say("counts_as", fold)),
    say("alphabet", { letters: letters.join(" ") }),
  );
  element("letters").replaceChildren(...letters.map((value) => create("button", { value }, value)));
}

// The small letters that play as others, such as é as e, or œ as oe.
function foldsOf(playsAs) {
  return Object.entries(playsAs)
    .map(([letter, letters]) => ({ letter, letters }))
    .filter(({ letter, letters }) => letter != letters && /[\p{Ll}\p{Lo}]/u.test(letter));
}

// Setting a field to what it holds would move its cursor.
function fill(field, text = "") {
  if (field.value != text) field.value = text;
}

function showFields({ lengths, claim, difficulty }, isRefused) {
  fill(element("lengths"), lengths);
  fill(element("claim"), claim);
  for (const id of ["lengths", "claim"]) element(id).setAttribute("aria-invalid", isRefused);
  for (const choice of element("difficulty").elements) choice.checked = choice.value == difficulty;
}

const tiles = () => [...element("board").querySelectorAll("button, input")];
export const openTiles = () => tiles().filter((tile) => !tile.disabled);

const spelledOut = (board) =>
  [...board].map((char) => ({ _: texts.blank, " ": "/" })[char] ?? char).join(", ");

// Each place is a button or, before the start, a field for a letter that is given free.
function showBoard({ given, secret }, { phase, board, draft = board }) {
  const [answered, shown] = [[...board], [...written(phase == "hanged" ? secret : draft)]];
  layOut(blanked(board), phase == "setup");
  element("board").setAttribute("aria-label", secret ? texts.my_word : texts.board);
  tiles().forEach((tile, i) => {
    const [char, isOpen] = [shown[tile.name], answered[tile.name] == "_"];
    const place = say("place", { number: i + 1 }).textContent;
    tile.setAttribute("aria-label", `${place}: ${spelledOut(char)}`);
    if (phase == "setup") return fill(tile, given[tile.name]);
    tile.dataset.place = i + 1;
    tile.firstChild.textContent = char == "_" ? "" : char;
    tile.classList.toggle("open", isOpen);
    tile.disabled = !isOpen || phase != "asking";
    if (tile.disabled) tile.removeAttribute("aria-pressed");
    else tile.setAttribute("aria-pressed", char != "_");
  });
  // In a game Tab stops once on the board, and the arrows move within it.
  if (phase == "asking") openTiles().forEach((tile, i) => (tile.tabIndex = i ? -1 : 0));
}

// The places last as long as the board's shape, and so does the focus on one.
function layOut(shape, asFields) {
  const board = element("board");
  if (board.dataset.shape == shape + asFields) return;
  board.dataset.shape = shape + asFields;

  const field = { maxLength: 2, autocomplete: "off", autocapitalize: "off" };
  const tile = (at) =>
    asFields
      ? create("input", { name: at, ...field })
      : create("button", { name: at, value: at }, create("b"));
  const rows = [...shape.matchAll(/[^ ]+/g)].map(({ 0: word, index }) =>
    [...word].map((char, i) => (isPlace(char) ? tile(index + i) : create("span", {}, char))),
  );
  board.replaceChildren(...rows.map((row) => create("div", {}, ...row)));

  const longest = Math.max(...rows.map((row) => row.length), 1);
  const columns = Math.ceil(longest / Math.ceil(longest / LONGEST_UNBROKEN));
  const least = shape.length > LONGEST_WITH_WIDE_PLACES ? 11 : 0;
  board.style.setProperty("--columns", Math.max(columns, least));
}

function showLetters({ secret, guessed }, { phase, board }) {
  for (const button of secret ? element("letters").children : []) {
    const isGuessed = guessed.includes(button.value);
    // Not `disabled`, which would drop the focus.
    button.setAttribute("aria-disabled", isGuessed || phase != "guessing");
    button.dataset.answer = !isGuessed ? "" : board.includes(button.value) ? "hit" : "miss";
  }
}

function showScore({ secret, difficulty }, { missed }) {
  const left = Math.max(lives - missed.length, 0);
  write("lives", say(secret || difficulty ? "your_lives" : "lives", { left, lives }));
  write("missed", missed.length && say("missed", { letters: missed.join(" ") }));
  const hearts = (count) => "♥\ufe0e".repeat(count); // as text, not emoji, to take a colour
  element("hearts").replaceChildren(hearts(left), create("span", {}, hearts(lives - left)));
  element("hearts").style.setProperty("--lives", lives);
  // With any number of lives, each miss draws more of the figure, and the last completes it.
  const parts = [...element("robot").children];
  const drawn = (parts.length * missed.length) / lives;
  parts.forEach((part, i) =>
    part.style.setProperty("--share", Math.min(Math.max(drawn - i, 0), 1)),
  );
}

function showPrompt(game, { board, word, letter }, { playsAs }, question, advice) {
  const forms = foldsOf(playsAs).filter(({ letters }) => letters == letter);
  write("question", say(question, { letter }));
  write(
    "advice",
    say(advice, { word: written(game.secret ?? board), letter: [...(game.guessed ?? "")].at(-1) }),
    forms.length && say("also", { letters: forms.map((form) => form.letter).join(" ") }),
  );
  // What others take in at a glance, a screen reader hears after the question.
  const glance = [word && say("suspicion", { word: written(word) }), element("lives").textContent];
  write("spoken", ...(isStarted(game) ? [`${spelledOut(written(board))}.`, ...glance] : []));
}

function showAction({ phase, letter, board, draft }, action) {
  const given = placesOf(letter, board);
  const places = letter ? placesOf(letter, draft).filter((each) => !given.includes(each)) : [];
  write("proceed", say(places.length ? "yes" : action, { letter, places: places.join(", ") }));
  element("proceed").classList.toggle("no", Boolean(letter) && !places.length);
  element("proceed").hidden = phase == "guessing";
}

function showSuspicion({ phase, word, fits }) {
  const key = word ? "suspicion" : fits ? "no_suspicion" : "no_fit";
  write("suspected", say(key, { word: written(word ?? "") }));
  element("suspicion").classList.toggle("named", Boolean(word) || !fits);
  element("accept").hidden = !word;
  element("check").hidden = fits && phase != "lost";
}

function showFaults({ faults }) {
  const sentence = ({ letter, marked, at }) => {
    const key = !marked.length ? "check_denied" : at.length ? "check_moved" : "check_absent";
    return say(key, { letter, marked: marked.join(", "), places: at.join(", ") });
  };
  write("faults", faults?.length === 0 && say("check_agrees"), ...(faults ?? []).map(sentence));
}

function showUnknownLengths({ phase, board }, solver) {
  const lengths = phase == "setup" || phase == "asking" ? lengthsOn(board) : [];
  const unknown = [...new Set(lengths)].filter((length) => !solver.knowsLength(length));
  write("note", unknown.length && say("unknown_length", { lengths: unknown.join(", ") }));
}
