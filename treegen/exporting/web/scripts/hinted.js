// The solver that plays from the whole board, and shows its thinking.
//
// Hints take the likeliest letter, where a searched tree plans ahead. So on the page of a themed
// list, the trees of its one-word entries lead for as long as one of those fits.

import { loadHints } from "../../../../player/js/hints.js";
import { wordsOn } from "./boards.js";
import { create, doTreesLead, element, locale, say, texts } from "./document.js";

const WORTH_SAYING = 0.5; // the chance at which it names a word while it still has lives
const SHOWN = 3;
const percent = new Intl.NumberFormat(locale(texts.language), { style: "percent" });

export async function withHints(walker, data) {
  const hints = await loadHints(data);
  const known = [];
  let last = {}; // each mark asks about the same board again

  function advise(...position) {
    if (last.key != JSON.stringify(position))
      last = { key: JSON.stringify(position), advice: hints.advise(...position) };
    return last.advice;
  }

  return {
    ...walker,
    showThinking,
    knowsLength: (length) =>
      (known[length] ??= hints.advise("_".repeat(length)).phrases.length > 0),
    think(board, guessed, free, seed, lost) {
      const thinking = advise(board, guessed, free);
      const [best] = thinking.phrases;
      const word = best && (lost || best.probability >= WORTH_SAYING) ? best.phrase : null;
      const walked = walker.think(board, guessed, free, seed);
      // The hints may lack words that the trees have.
      const rulesOut = (shown) =>
        thinking.slots.some((slot) => slot.board == shown && !slot.candidates) &&
        walked.rulesOut(shown);
      if (doTreesLead && wordsOn(board)[0] == board && !walked.rulesOut(board))
        return { letter: walked.letter, word, rulesOut, thinking: { ...thinking, letters: [] } };
      return { letter: thinking.guess, word, rulesOut, thinking };
    },
  };
}

// The best letters, each word's likeliest spellings, and the likeliest phrases.
function showThinking(thinking, spelt) {
  element("thinking").hidden = !thinking;
  if (!thinking) return;

  function ranking(title, choices, field) {
    const rows = choices.slice(0, SHOWN).map(({ [field]: text, probability }) => {
      const name = create("bdi", { className: "word" }, field == "letter" ? text : spelt(text));
      const row = create("li", {}, name, create("span", {}, percent.format(probability)));
      row.style.setProperty("--chance", probability);
      return row;
    });
    const parts = [create("h3", {}, title), create("ol", {}, ...rows)];
    return rows.length && create("div", { className: `${field}s-ranked` }, ...parts);
  }

  const { letters, slots, phrases } = thinking;
  const isPhrase = slots.length > 1;
  const words = slots.map(({ board, words }, i) => {
    const title = isPhrase ? say("nth_word", { number: i + 1 }) : say("likely_words");
    return board.includes("_") && ranking(title, words, "word");
  });
  const sections = [
    ranking(say("best_letters"), letters, "letter"),
    ...words,
    isPhrase && ranking(say("likely_phrases"), phrases, "phrase"),
  ];
  element("thoughts").replaceChildren(...sections.filter(Boolean));
}
