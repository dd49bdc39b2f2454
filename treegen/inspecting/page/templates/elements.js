// The page's script is the players, then this file, explorer.js, tracer.js, saving.js and place.js.
// All text goes in as text nodes, so a word cannot become markup.

const byId = (id) => document.getElementById(id);
const number = (count) => count.toLocaleString("en");
const percent = (share) =>
  share > 0 && share < 0.0005 ? "<0.1%" : share >= 0.9995 && share < 1 ? ">99.9%" : `${(100 * share).toFixed(1)}%`;
const counted = (count, one, many) => `${number(count)} ${count == 1 ? one : many}`;

const element = (tag, className, ...children) => {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
};

// Letters or a board. It runs in its own script's direction, and leaves its neighbours in theirs.
const letters = (text, className = "") => element("bdi", className, text);
