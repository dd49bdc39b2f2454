const element = (id) => document.getElementById(id);
const lives = Number(document.querySelector("main").dataset.lives);

let player;
let turns = []; // {board, guessed} at the start, and after each answer
let marked = new Set(); // the places tapped for the present guess

const currentGame = () => player.game(turns.at(-1).board, turns.at(-1).guessed);

// The next letter, or null when the word is found or every letter has missed.
function nextLetter(game) {
  return game.guessed.length < player.alphabet.length ? game.guess() : null;
}

function setTurns(next) {
  turns = next;
  marked = new Set();
  element("problem").textContent = "";
  element("setup").hidden = turns.length > 0;
  element("game").hidden = !turns.length;
  if (turns.length) showGame(currentGame());
}

function showGame(game) {
  const letter = nextLetter(game);
  const [question, advice] = wording(game, letter);
  element("question").textContent = question;
  element("advice").textContent = advice;
  element("answer").hidden = !letter;
  element("accept").hidden = !letter || !game.word;
  element("accept").textContent = `It is “${game.word}”`;
  element("undo").disabled = turns.length < 2;
  showAnswer(letter);
  showBoard(game, letter);
  showMisses(game);
}

function wording(game, letter) {
  const lost = game.misses >= lives;
  const question = `Is there any “${letter}”?`;
  if (letter && lost) return [question, "You have won, but I can still try to finish."];
  if (letter) return [question, "Tap every place where it stands."];
  if (game.board.includes("_")) return ["I give up", "No letter is left. Was an answer wrong?"];
  return [lost ? "You win!" : "I win!", `It is “${game.board}”.`];
}

function showAnswer(letter) {
  element("answer").textContent = marked.size ? "Done" : `No “${letter}”`;
}

function showBoard(game, letter) {
  const words = [document.createElement("div")];
  [...game.board].forEach((char, at) => {
    if (char == " ") words.push(document.createElement("div"));
    else words.at(-1).append(tile(char, at, letter));
  });
  element("board").replaceChildren(...words);
}

function tile(char, at, letter) {
  const button = document.createElement("button");
  button.textContent = char == "_" ? "" : char;
  button.disabled = char != "_" || !letter;
  if (char != "_") return button;
  button.setAttribute("aria-label", `Place ${at + 1}`);
  button.setAttribute("aria-pressed", false);
  button.onclick = () => {
    if (!marked.delete(at)) marked.add(at);
    button.setAttribute("aria-pressed", marked.has(at));
    button.textContent = marked.has(at) ? letter : "";
    showAnswer(letter);
  };
  return button;
}

function showMisses(game) {
  const missed = [...game.guessed].filter((letter) => !game.board.includes(letter));
  const left = `Lives left: ${Math.max(lives - missed.length, 0)} of ${lives}.`;
  element("misses").textContent = missed.length ? `${left} Missed: ${missed.join(" ")}` : left;
  const parts = [...element("figure").children];
  const drawn = Math.floor((parts.length * missed.length) / lives);
  parts.forEach((part, i) => part.classList.toggle("drawn", i < drawn));
}

function start(event) {
  event.preventDefault();
  const lengths = element("lengths").value.trim().split(/[\s,]+/).map(Number);
  if (lengths.length <= 15 && lengths.every((n) => Number.isInteger(n) && n >= 1 && n <= 64))
    setTurns([{ board: lengths.map((length) => "_".repeat(length)).join(" "), guessed: "" }]);
  else element("problem").textContent = "Give a number from 1 to 64 for each of up to 15 words.";
}

function answer() {
  const game = currentGame();
  const letter = game.guess();
  const board = [...game.board].map((char, at) => (marked.has(at) ? letter : char)).join("");
  setTurns([...turns, { board, guessed: game.guessed + letter }]);
}

function accept() {
  const { word, guessed } = currentGame();
  setTurns([...turns, { board: word, guessed }]);
}

try {
  const text = atob(element("trees").textContent);
  player = new Player(new Uint8Array(text.length).map((_, at) => text.charCodeAt(at)));
  player.check();
  element("alphabet").textContent = player.alphabet;
  element("setup").onsubmit = start;
  element("answer").onclick = answer;
  element("accept").onclick = accept;
  element("undo").onclick = () => setTurns(turns.slice(0, -1));
  element("again").onclick = () => setTurns([]);
} catch (error) {
  element("setup").hidden = true;
  element("problem").textContent = `This page cannot play: ${error.message}`;
}
