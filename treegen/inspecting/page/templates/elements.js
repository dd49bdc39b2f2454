// The page's script is the player, then this file, explorer.js, tracer.js, saving.js and place.js.
// All text goes in as text nodes, so a word cannot become markup.

const byId = (id) => document.getElementById(id);
const number = (count) => count.toLocaleString("en");
const counted = (count, one, many) => `${number(count)} ${count == 1 ? one : many}`;

const element = (tag, className, ...children) => {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
};

// Letters or a board. It runs in its own script's direction, and leaves its neighbours in theirs.
const letters = (text, className = "") => element("bdi", className, text);
