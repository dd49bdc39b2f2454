// The reader's place is the page's one state, and lives in the URL: the file, the length, the
// traced word and, once a branch or a table is opened or shut by hand, those that are open.

let place;
let open;

const remember = () => {
  const fields = Object.entries(place).filter(([, value]) => value != null);
  history.replaceState(null, "", `#${new URLSearchParams(fields)}`);
};

const draw = () => {
  byId("file").value = place.file;
  byId("length").value = place.length;
  for (const panel of document.querySelectorAll("[data-length]"))
    panel.hidden = panel.dataset.length != place.length;
  const game = drawTrace(place.file, place.word);
  const length = Number(place.length) || game.length || usualLength(place.file);
  const path = length == game.length ? game.path : [];
  open = new Set(place.open?.split("_") ?? [...namesOn(path), ...openTables()]);
  for (const table of tables()) table.open = open.has(table.dataset.place);
  drawTree(place.file, length, { path, open });
  return game;
};

const tables = () => [...document.querySelectorAll("#lengths details")];
const openTables = () => tables().flatMap((table) => (table.open ? [table.dataset.place] : []));

const go = (changes) => {
  place = { ...place, ...changes, open: null };
  const game = draw();
  if (openTables().length) place.open = [...open].join("_");
  remember();
  return game;
};

// A word's path needs its own tree, so the length follows the word, unless it is "all".
const trace = (changes) => {
  const { length, path } = go(changes);
  if (path.length && Number(place.length) && length != place.length) go({ length });
};

const readUrl = () => {
  const fields = new URLSearchParams(location.hash.slice(1));
  const chosen = (id) => {
    const values = [...byId(id).options].map((option) => option.value);
    return values.includes(fields.get(id)) ? fields.get(id) : values[0];
  };
  place = { file: chosen("file"), length: chosen("length"), word: fields.get("word"), open: fields.get("open") };
  byId("secret").value = place.word ?? "";
  draw();
};

const visit = (section) => {
  section.scrollIntoView();
  section.focus({ preventScroll: true });
};

for (const id of ["file", "length"])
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
    if (target.open == open.has(name)) return;
    open[target.open ? "add" : "delete"](name);
    place.open = [...open].join("_");
    remember();
  },
  { capture: true },
);
addEventListener("hashchange", readUrl);
readUrl();
