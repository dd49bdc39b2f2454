// The reader's place is the page's one state, and lives in the URL: the file, the length, a
// mix's tree, the traced word, and the branches, further answers and tables that were opened or
// shut by hand, in any tree.

let place;
let byHand; // whether each is open, by name
let openAnyway; // the names of the root, and of the traced path

const isOpen = (name) => byHand.get(name) ?? openAnyway.has(name);

const remember = () => {
  const fields = new URLSearchParams(Object.entries(place).filter(([, value]) => value != null));
  for (const [name, open] of byHand) fields.append(open ? "open" : "shut", name);
  history.replaceState(null, "", `#${fields}`);
};

const open = (name) => {
  byHand.set(name, true);
  remember();
};

// With `reveal`, the traced path opens even where it was shut.
const draw = (reveal) => {
  byId("file").value = place.file;
  byId("length").value = place.length;
  for (const panel of document.querySelectorAll("[data-length]"))
    panel.hidden = panel.dataset.length != place.length;
  const rank = Math.max(1, parseInt(place.rank) || 1);
  const game = drawTrace(place.file, place.word, rank);
  const length = Number(place.length) || game.length || usualLength(place.file);
  const path = length == game.length ? game.path : [];
  for (const { name } of reveal ? path : []) if (!byHand.get(name)) byHand.delete(name);
  openAnyway = new Set([`${"_".repeat(length)}.`, ...path.map(({ name }) => name)]);
  for (const table of document.querySelectorAll("#lengths details")) table.open = isOpen(table.dataset.place);
  drawTree(length, { file: place.file, rank, word: game.word, path, isOpen, open });
  return game;
};

const go = (changes, reveal) => {
  place = { ...place, ...changes };
  const game = draw(reveal);
  remember();
  return game;
};

// A word's path needs its own tree, so the length follows the word, unless it is "all".
const trace = (changes) => {
  const { length, path } = go(changes, true);
  if (path.length && Number(place.length) && length != place.length) go({ length }, true);
};

const readUrl = () => {
  const fields = new URLSearchParams(location.hash.slice(1));
  const chosen = (id) => {
    const values = [...byId(id).options].map((option) => option.value);
    return values.includes(fields.get(id)) ? fields.get(id) : values[0];
  };
  place = { file: chosen("file"), length: chosen("length"), rank: fields.get("rank"), word: fields.get("word") };
  const named = (state) => fields.getAll(state).map((name) => [name, state == "open"]);
  byHand = new Map([...named("open"), ...named("shut")]);
  byId("secret").value = place.word ?? "";
  draw();
};

const visit = (section) => {
  section.scrollIntoView();
  section.focus({ preventScroll: true });
};

for (const id of ["file", "length", "rank"])
  byId(id).addEventListener("change", () => go({ [id]: byId(id).value }));
byId("secret").addEventListener("input", () => place.word && go({ word: null }));
byId("tracer").addEventListener("submit", (event) => {
  event.preventDefault();
  trace({ word: byId("secret").value.trim() || null });
});
for (const button of document.querySelectorAll(".word"))
  button.addEventListener("click", () => {
    byId("secret").value = button.value;
    trace({ file: button.parentElement.dataset.file, word: button.value });
    visit(byId("trace"));
  });
for (const link of document.querySelectorAll("nav a"))
  link.addEventListener("click", (event) => {
    event.preventDefault(); // its fragment would replace the place
    visit(document.querySelector(link.hash));
  });
document.addEventListener(
  "toggle",
  ({ target }) => {
    const name = target.dataset.place;
    if (target.open == isOpen(name)) return;
    if (target.open == openAnyway.has(name)) byHand.delete(name);
    else byHand.set(name, target.open);
    remember();
  },
  { capture: true },
);
addEventListener("hashchange", readUrl);
readUrl();
