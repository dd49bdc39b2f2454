// The one view: everything on the page, from the game and its turn.

import { create, element, lives, say, write } from "./document.js";
import { LIMITS, lengthsOn, readLengths } from "./lengths.js";
import { placesOf, showBoard, spelledOut } from "./tiles.js";

const OVER = ["lost", "stuck", "found"];

export function show({ game, canUndo }, turn, solver) {
  const settingUp = turn.phase == "setup";
  const { classList } = element("app");
  classList.toggle("setup", settingUp);
  classList.toggle("over", OVER.includes(turn.phase));
  classList.toggle("lost", Boolean(turn.lost));
  element("undo").setAttribute("aria-disabled", !canUndo);
  element("new-game").setAttribute("aria-disabled", settingUp);
  element("setup").hidden = element("lengths-help").hidden = !settingUp;
  element("keys-help").hidden = !turn.letter;

  if (settingUp) showSetup(game, turn, solver);
  else showBoard(game.draft, turn);
  showScore(turn);
  showPrompt(game, turn, solver);
  showSuspicion(turn);
  showNote(game, turn, solver);
  solver.showThinking?.(turn.thinking);
  element("status").hidden = true;
  element("app").hidden = false;
}

function showSetup({ lengths, refused }, turn, { alphabet, folds }) {
  if (element("lengths").value != lengths) element("lengths").value = lengths;
  element("lengths").setAttribute("aria-invalid", refused);
  showBoard(readLengths(lengths.replace(/-$/, "")).board ?? "", turn);
  const doubles = folds.filter(([, letters]) => [...letters].length > 1);
  write(
    "alphabet",
    ...doubles.map(([letter, letters]) => say("counts_as", { letter, letters })),
    say("alphabet", { letters: [...alphabet].join(" ") }),
  );
}

function showScore({ missed }) {
  const left = Math.max(lives - missed.length, 0);
  write("lives", say("lives", { left, lives }));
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

function showPrompt(game, turn, { folds }) {
  const { phase, letter, word, nearly, lost, board } = turn;
  const [question, advice, action] = wording(turn);
  const forms = folds.filter(([, letters]) => letters == letter).map(([form]) => form);
  write("question", say(question, { letter }));
  write(
    "advice",
    say(phase == "asking" && lost ? "going_on" : advice, { word: nearly ?? board }),
    forms.length && say("also", { letters: forms.join(" ") }),
  );
  // What others take in at a glance, a screen reader hears after the question.
  const glance = [word && say("suspicion", { word }), element("lives").textContent];
  write("spoken", ...(game.board ? [`${spelledOut(board)}.`, ...glance] : []));

  const places = letter ? placesOf(letter, game.draft).join(", ") : "";
  write("proceed", say(places ? "yes" : action, { letter, places }));
  element("proceed").classList.toggle("no", Boolean(letter) && !places);
}

// The names of the texts for the heading, the line below it, and the main button.
function wording({ phase, lost }) {
  return {
    setup: ["think", "think_advice", "start"],
    asking: ["question", "question_advice", "no"],
    rechecking: ["recheck", "recheck_advice", "no"],
    lost: ["you_win", "out_of_lives", "go_on"],
    stuck: ["you_win", "out_of_letters", "play_again"],
    found: lost ? ["you_win", "found_late", "play_again"] : ["i_win", "found", "play_again"],
  }[phase];
}

function showSuspicion({ phase, word }) {
  write("suspected", word ? say("suspicion", { word }) : say("no_suspicion"));
  element("suspicion").hidden = phase != "asking" && phase != "lost";
  element("suspicion").classList.toggle("named", Boolean(word));
  element("accept").hidden = !word;
}

function showNote({ refused }, { phase, board, problem }, solver) {
  const lengths = board && !OVER.includes(phase) ? lengthsOn(board) : [];
  const unknown = [...new Set(lengths)].filter((length) => !solver.knowsLength(length));
  write(
    "note",
    refused && say(problem, LIMITS),
    unknown.length && say("unknown_length", { lengths: unknown.join(", ") }),
  );
}
