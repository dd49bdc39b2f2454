// Plays honest games by an exported page's own script, with no browser. It reads the secrets from
// its input, as JSON, and prints for each its guesses, and the turns at which the page named a word
// or knew none.

import { readFileSync } from "node:fs";

const html = readFileSync(process.argv[2], "utf8");
const script = (attribute) => html.split(`<script ${attribute}`)[1].match(/>(.*?)<\/script>/s)[1];
globalThis.document = { getElementById: (id) => ({ textContent: script(`id="${id}"`) }) };

const instead = "return ((openSolver) => ({ openSolver, ...$rules, ...$secrets }))(";
const page = new Function(script('type="module"').replace(/^start\(/m, () => instead))();
const solver = page.withSecrets(await page.openSolver());

function play(secret, seed) {
  const claims = [];
  const shown = (guessed) => secret.replace(/[^ '-]/g, (c) => (guessed.includes(c) ? c : "_"));
  for (let guessed = ""; ; ) {
    const game = page.unmarked({ board: shown(guessed), guessed, seed, goingOn: true });
    const { letter, word, nothingFits } = page.turnOf(game, solver);
    if (word || nothingFits) claims.push({ board: game.board, guessed, word: word ?? null });
    if (!letter) return { guessed, claims };
    guessed += letter;
  }
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(play)));
