// One secret, guess by guess.

const HABITS = "spelling habits";

// The game's steps. A lone word, with whatever punctuation, also has a length and a path.
const play = (file, typed, rank) => {
  const secret = playerOf(file)._file.spell(typed);
  const blank = playerOf(file).board(secret);
  const [length, ...others] = blank.match(/_+/g).map((run) => run.length);
  const seed = seedOf(file, length, rank);
  const player = playerOf(file, seed);
  const start = [...blank].indexOf("_");
  const wordIn = (board) => [...board].slice(start, start + length).join("");
  const game = player.game(blank);
  const steps = [];
  let node = others.length ? null : treeOf(file, length, seed);
  const path = node ? [node] : [];
  for (let guess; (guess = game.guess()); ) {
    const source = node?.guess ? "tree" : node ? "named word" : HABITS;
    game.answer(player.board(secret, game.guessed + guess));
    if (node?.guess) {
      node = node.children.find((child) => child.board == wordIn(game.board));
      if (node) path.push(node);
    } else if (node && node.word != wordIn(game.word ?? "")) node = null;
    const [board, misses] = [written(file, game.board), game.misses];
    steps.push({ guess, hit: secret.includes(guess), board, misses, words: node?.words ?? 0, source });
  }
  return others.length ? { steps, path } : { steps, path, length, word: wordIn(secret) };
};

const drawStep = ({ guess, hit, board, misses, words, source }, lives, dir) =>
  element(
    "tr",
    !hit && misses == lives ? "fatal" : "",
    element("td", `text ${hit ? "hit" : "miss"}`, letters(guess), hit ? " hit" : ` miss ${misses}`),
    element("td", "text board", Object.assign(letters(board, "mono"), { dir })),
    element("td", "", number(words)),
    element("td", "text quiet", source),
  );

const ending = ({ steps }, lives) => {
  const { misses } = steps.at(-1);
  const total = counted(misses, "miss", "misses");
  if (misses < lives) return `Won in ${counted(steps.length, "guess", "guesses")}, with ${total}.`;
  const fatal = steps.findIndex((step) => step.misses == lives) + 1;
  return `Lost at guess ${fatal}, on miss ${lives}; finishing takes ${total}.`;
};

const route = (file, { word, steps, path }) => {
  if (!word) return "For each word of a phrase, run treegen explain.";
  if (!path.length) return "The file has no tree for this length, so it guessed by spelling habits.";
  if (path.at(-1).word == word) return `It is in the tree, at depth ${path.length - 1}.`;
  const left = steps.findIndex((step) => step.source == HABITS);
  const named = path.at(-1).word ? ` The tree named ${written(file, path.at(-1).word)}, which is wrong.` : "";
  return `It is not in the tree${left > 0 ? `, and left it at guess ${left}` : ""}.${named}`;
};

const inTheMix = (file, { length, word }, lives) => {
  const seeds = seedsOf(file, length);
  if (seeds.length < 2) return "";
  const wins = (seed) => {
    const player = playerOf(file, seed);
    const game = player.game(length);
    for (let guess; (guess = game.guess()); ) game.answer(player.board(word, game.guessed + guess));
    return game.misses < lives;
  };
  const chance = seeds.reduce((sum, [share, seed]) => sum + share * wins(seed), 0);
  return ` That is one tree of ${seeds.length}: the mix wins this word with a chance of ${percent(chance)}.`;
};

const INVITATION = byId("verdict").textContent;

// Draws the game and returns it; for no secret, or one that cannot be played, a game with no path.
const drawTrace = (file, typed, rank) => {
  const say = (text) => (byId("verdict").textContent = text);
  byId("guesses").hidden = true;
  say(INVITATION);
  if (!typed) return { path: [] };
  try {
    if (typed.includes("_") || !playerOf(file).board(typed).includes("_"))
      throw new BoardError("type a whole word or phrase");
    const game = play(file, typed, rank);
    const lives = Number(byId("tracer").dataset.lives);
    const { direction } = getComputedStyle(byId("secret")); // a blank board has none of its own
    const rows = game.steps.map((step) => drawStep(step, lives, direction));
    byId("guesses").querySelector("tbody").replaceChildren(...rows);
    byId("guesses").className = game.word ? "" : "phrase"; // which has no one count of words left
    byId("guesses").hidden = false;
    say(`${ending(game, lives)} ${route(file, game)}${inTheMix(file, game, lives)}`);
    return game;
  } catch (error) {
    say(`Sorry, ${error.message}.`);
    return { path: [] };
  }
};
