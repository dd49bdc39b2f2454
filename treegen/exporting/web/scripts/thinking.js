// The hint solver's best letters, each word's likeliest spellings, and the likeliest phrases.

import { create, element, say, texts } from "./document.js";

const SHOWN = 3;
const percent = new Intl.NumberFormat(texts.language, { style: "percent" });

export function showThinking(thinking) {
  element("thinking").hidden = !thinking;
  if (!thinking) return;
  const { letters, slots, phrases } = thinking;
  const isPhrase = slots.length > 1;
  const words = slots.map(({ board, words }, i) => {
    const title = isPhrase ? say("nth_word", { number: i + 1 }) : say("likely_words");
    return board.includes("_") && ranking(title, words, "word");
  });
  const sections = [
    ranking(say("best_letters"), letters, "letter"),
    ...words,
    isPhrase && ranking(say("likely_phrases"), phrases, "phrase", "wide"),
  ];
  element("thoughts").replaceChildren(...sections.filter(Boolean));
}

function ranking(title, choices, field, className = "") {
  const rows = choices.slice(0, SHOWN).map(({ [field]: text, probability }) => {
    const name = create("bdi", { className: "word" }, text);
    const row = create("li", {}, name, create("span", {}, percent.format(probability)));
    row.style.setProperty("--chance", probability);
    return row;
  });
  return (
    rows.length && create("div", { className }, create("h3", {}, title), create("ol", {}, ...rows))
  );
}
