// The one view: everything on the page, from the game and its turn.

import { isPlace, listableWords, placeNames, placesOf, shownOf } from "./boards.js";
import { create, element, finals, lives, locale, say, texts, write, written } from "./document.js";
import { isStarted } from "./rules.js";

const LONGEST_UNBROKEN = 20; // on a phone, narrower places could not be tapped
const LONGEST_WITH_WIDE_PLACES = 14; // a longer phrase gets narrower ones, to take fewer rows

// `isRefused` says that the main button was pressed in spite of the turn's problem.
export function show({ game, turn, canUndo }, solver, isRefused = false) {
  const { phase } = turn;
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
  showSpoken(game, turn, solver);
  showAction(turn, action);
  showSuspicion(game, turn, solver);
  showFaults(turn);
  showUnknownLengths(turn, solver);
  showProblem(turn, isRefused);
  solver.showThinking?.(turn.thinking, solver.spelt);
  element("status").hidden = true;
  element("app").hidden = false;
}

// The names of the texts for the heading, the line below it, and the main button.
function wording({ guessed }, { phase, board, letter, lost, problem, faults, miscount }) {
  const [question, no] = board.includes(letter) ? ["another", "no_other"] : ["question", "no"];
  const isHit = guessed && board.includes([...guessed].at(-1));
  const mend = problem ? "check" : faults?.length || miscount ? "correct" : "back";
  return {
    setup: ["think", "think_advice", "start"],
    asking: [question, lost ? "going_on" : "question_advice", no],
    lost: ["you_win", "out_of_lives", "go_on"],
    stuck: ["you_win", "out_of_letters", "play_again"],
    found: lost ? ["you_win", "found_late", "play_again"] : ["i_win", "found", "play_again"],
    checking: ["check", "check_advice", mend],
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

const spelledOut = (text) => ({ _: texts.blank, " ": "/" })[text] ?? text;

// What the board shows: each cell's `text`, "_" for a blank, and whether it `isPlace` and `isOpen`.
function shownCells({ guessed }, { phase, board, cells }, draft = board) {
  if (!cells) {
    const shown = [...written(draft)];
    return [...board].map((char, at) => ({
      text: shown[at],
      isPlace: isPlace(char),
      isOpen: char == "_",
    }));
  }
  return cells.map(({ text, letters }) => {
    const shown = phase == "found" ? letters : shownOf(letters, guessed);
    const isOpen = shown != letters;
    const hidden = shown.replace(/^_+$/, "_"); // œ is "o_" until its e is guessed too
    return { text: isOpen && phase != "hanged" ? hidden : text, isPlace: letters != "", isOpen };
  });
}

// Each place is a button or, before the start, a field for a letter that is given free.
function showBoard(game, turn) {
  const { phase, board, draft } = turn;
  const cells = shownCells(game, turn, draft);
  layOut(cells, phase == "setup" && placeNames(board));
  element("board").setAttribute("aria-label", game.secret ? texts.my_word : texts.board);
  const places = cells.filter((cell) => cell.isPlace);
  tiles().forEach((tile, i) => {
    const { text, isOpen } = places[i];
    const place = say("place", { number: i + 1 }).textContent;
    tile.setAttribute("aria-label", `${place}: ${spelledOut(text)}`);
    if (phase == "setup") return fill(tile, game.given[tile.name]);
    tile.dataset.place = i + 1;
    tile.firstChild.textContent = text == "_" ? "" : text;
    tile.classList.toggle("open", isOpen);
    tile.disabled = !isOpen || phase != "asking";
    if (tile.disabled) tile.removeAttribute("aria-pressed");
    else tile.setAttribute("aria-pressed", text != "_");
  });
  // In a game Tab stops once on the board, and the arrows move within it.
  if (phase == "asking") openTiles().forEach((tile, i) => (tile.tabIndex = i ? -1 : 0));
}

// The places last as long as the board's shape, and so does the focus on one. With `names` they
// are fields.
function layOut(cells, names) {
  const board = element("board");
  const shape = JSON.stringify([!names, cells.map((cell) => cell.isPlace || cell.text)]);
  if (board.dataset.shape == shape) return;
  board.dataset.shape = shape;

  const field = { maxLength: 2, autocomplete: "off", autocapitalize: "off" };
  const tile = (at) =>
    names
      ? create("input", { name: names[at], ...field })
      : create("button", { value: at }, create("b"));
  const rows = [[]];
  cells.forEach(({ text, isPlace }, at) => {
    const row = rows.at(-1);
    if (text == " ") rows.push([]);
    else if (isPlace) row.push(tile(at));
    else if (row.at(-1)?.matches("span")) row.at(-1).append(text); // 20 stays 20 from the right
    else row.push(create("span", {}, text));
  });
  board.replaceChildren(...rows.flatMap((row) => (row.length ? create("div", {}, ...row) : [])));

  const longest = Math.max(...rows.map((row) => row.length), 1);
  const columns = Math.ceil(longest / Math.ceil(longest / LONGEST_UNBROKEN));
  const least = cells.length > LONGEST_WITH_WIDE_PLACES ? 11 : 0;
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

function showPrompt({ secret, guessed = "" }, { board, letter }, solver, question, advice) {
  const forms = foldsOf(solver.playsAs).filter(({ letters }) => letters == letter);
  write("question", say(question, { letter }));
  write(
    "advice",
    say(advice, { word: secret ?? solver.spelt(board), letter: [...guessed].at(-1) }),
    forms.length && say("also", { letters: forms.map((form) => form.letter).join(" ") }),
  );
}

// What others take in at a glance, a screen reader hears after the question.
function showSpoken(game, turn, { spelt }) {
  const board = shownCells(game, turn).map(({ text }) => spelledOut(text));
  const suspicion = turn.word && say("suspicion", { word: spelt(turn.word) });
  const glance = [`${board.join(", ")}.`, suspicion, element("lives").textContent];
  write("spoken", ...(isStarted(game) ? glance : []));
}

function showAction({ phase, letter, board, draft }, action) {
  const given = placesOf(letter, board);
  const places = letter ? placesOf(letter, draft).filter((each) => !given.includes(each)) : [];
  write("proceed", say(places.length ? "yes" : action, { letter, places: places.join(", ") }));
  element("proceed").classList.toggle("no", Boolean(letter) && !places.length);
  element("proceed").hidden = phase == "guessing";
  element("back").hidden = phase != "checking" || action == "back";
}

// An answer may be wrong though the page cannot tell, so a check is at hand with no word in mind.
function showSuspicion({ guessed }, { phase, word, nothingFits }, { spelt }) {
  const key = word ? "suspicion" : nothingFits ? "no_fit" : "no_suspicion";
  write("suspected", say(key, { word: word && spelt(word) }));
  element("suspicion").classList.toggle("named", Boolean(word || nothingFits));
  element("accept").hidden = !word;
  element("check").hidden = phase != "lost" && !nothingFits && Boolean(word || !guessed);
}

function showFaults({ faults, miscount }) {
  const sentence = ({ letter, marked, at }) => {
    const key = !marked.length ? "check_denied" : at.length ? "check_moved" : "check_absent";
    return say(key, { letter, marked: marked.join(", "), places: at.join(", ") });
  };
  const all = faults ? [miscount && say("counts_as", miscount), ...faults.map(sentence)] : [];
  write("faults", ...(faults && !all.some(Boolean) ? [say("check_agrees")] : all));
}

function showProblem({ problem, isUrgent, miscount }, isRefused) {
  if (!problem || !(isRefused || isUrgent)) return write("problem");
  const [key, values] = problem;
  const lengths = values?.shape && lengthsIn(values.shape);
  write("problem", say(key, { ...values, lengths }), miscount && say("counts_as", miscount));
}

// A blank board's lengths as they are typed, in the order of its words on the screen.
function lengthsIn(shape) {
  const part = (text) => (text.includes("_") ? create("bdi", {}, text.length) : text);
  return create("span", { dir: element("board").dir }, ...shape.split(/(_+)/).map(part));
}

function showUnknownLengths({ phase, board }, solver) {
  const words = phase == "setup" || phase == "asking" ? listableWords(board) : [];
  const lengths = new Set(words.map((word) => [...word].length));
  const unknown = [...lengths].filter((length) => !solver.knowsLength(length));
  write("note", unknown.length && say("unknown_length", { lengths: unknown.join(", ") }));
}
