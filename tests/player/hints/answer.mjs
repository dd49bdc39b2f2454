// node answer.mjs FILE < boards.json: the advice and the doubt for each [board, guessed, free].
import { readFileSync } from "node:fs";
import { loadHints } from "./hints.js";

const attempt = async (work) => {
  try {
    return await work();
  } catch (error) {
    return error.name;
  }
};
const answers = await attempt(async () => {
  const hints = await loadHints(readFileSync(process.argv[2]));
  const answer = ([board, guessed, free]) => [
    hints.guess(board, guessed, free),
    hints.advise(board, guessed, free),
    hints.doubt(board, guessed, "", free),
  ];
  const states = JSON.parse(readFileSync(0, "utf8"));
  return Promise.all(states.map((state) => attempt(() => answer(state))));
});
console.log(JSON.stringify(answers));
