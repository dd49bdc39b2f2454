// The page with hints: it plays from the whole board, doubts a wrong answer and shows its thinking.

import { loadHints } from "../../../../player/js/hints.js";
import { start } from "./controls.js";
import { embeddedFile } from "./document.js";
import { showThinking } from "./thinking.js";
import { openWalker } from "./walker.js";

const MOST_DOUBTS = 2; // after this many needless ones, the word is probably not on its list
const WORTH_SAYING = 0.5; // the chance at which it names a word while it still has lives

start(async () => {
  const hints = await loadHints(embeddedFile("hints"));
  const known = [];
  return {
    ...openWalker(),
    showThinking,
    knowsLength: (length) =>
      (known[length] ??= hints.advise("_".repeat(length)).phrases.length > 0),
    think({ board, guessed, confirmed }, lost) {
      const doubt = [...confirmed].length < MOST_DOUBTS && hints.doubt(board, guessed, confirmed);
      if (doubt) return { doubt };
      if ([...hints.alphabet].every((letter) => guessed.includes(letter))) return {};
      const thinking = hints.advise(board, guessed);
      const [best] = thinking.phrases;
      const word = best && (lost || best.probability >= WORTH_SAYING) ? best.phrase : null;
      return { letter: thinking.guess, word, thinking };
    },
  };
});
