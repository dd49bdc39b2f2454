// A tree that opens branch by branch.

const BRANCHES_AT_ONCE = 5;
const USUAL_LENGTH = 5;
const fillBlanks = (board, next) => board.replace(/_/g, next);

const dataOf = (file, key) => JSON.parse(byId(`data-${file}`).dataset[key]);

// The chance and a seed of each tree for a length, likeliest first. Only a mix has several.
const seedsOf = (file, length) => dataOf(file, "seeds")[length] ?? [[1, 0]];
const seedOf = (file, length, rank) => seedsOf(file, length).slice(0, rank).at(-1)[1];

const players = {};
const playerOf = (file, seed = 0) =>
  (players[file] ??= new MixPlayer(
    Uint8Array.from(atob(byId(`data-${file}`).text), (c) => c.charCodeAt(0)),
  )).seeded(seed);

// A word or board with the final forms of its letters, as in Greek and Hebrew.
const written = (file, text) => {
  const finals = dataOf(file, "finals");
  return text.replace(/(?<=[\p{L}_])\p{L}(?![\p{L}_])/gu, (last) => finals[last] ?? last);
};

// A node and all below it, each with its board, its number of words and the first of them. Its
// name is its board and its misses, so it is the same in every tree that reaches that position.
const grow = (node, board, hit, missed) => {
  const name = `${board}.${missed}`;
  if (node.rest) {
    const word = fillBlanks(board, () => node.rest.shift());
    return { name, board, hit, word, example: word, words: 1, children: [] };
  }
  const children = [...node.edges()].map(([pattern, child]) => {
    let at = 0;
    const after = fillBlanks(board, () => (pattern[at++] == "1" ? node.letter : "_"));
    const misses = after == board ? [...missed, node.letter].sort().join("") : missed;
    return grow(child(), after, after != board, misses);
  });
  const words = children.reduce((sum, child) => sum + child.words, 0);
  const example = children.find((child) => child.words)?.example;
  children.sort((a, b) => b.words - a.words);
  return { name, board, hit, guess: node.letter, example, words, children };
};

const grown = {};
const treeOf = (file, length, seed) => {
  const root = playerOf(file, seed)._file.root(length);
  return root && (grown[[file, length, seed]] ??= grow(root, "_".repeat(length), true, ""));
};

// The length to explore when none is chosen.
const usualLength = (file) =>
  Array.from({ length: 64 }, (_, i) => i + 1)
    .filter((length) => playerOf(file)._file.root(length))
    .sort((a, b) => Math.abs(a - USUAL_LENGTH) - Math.abs(b - USUAL_LENGTH))[0];

// `view` has the `file`, the `rank` of a mix's tree, the `path` to the traced `word`,
// and whether a named node `isOpen`.
const drawNode = (node, parent, view) => {
  const shown = (text, className) => letters(written(view.file, text), className);
  const label = node.hit
    ? shown(node.board, "mono hit")
    : element("span", "mono miss", "no ", letters(parent.guess));
  const traced = view.path.includes(node) ? "traced" : "";
  if (node.word) {
    const wrong = traced && node.word != view.word;
    const claim = dataOf(view.file, "pruned") ? " it bets on " : " it is ";
    const parts = [label, claim, shown(node.word, "said"), wrong ? " which is not the secret" : ""];
    return element("li", "", element("div", `leaf ${traced} ${wrong ? "wrong" : ""}`, ...parts));
  }
  const size = node.words
    ? [counted(node.words, "word", "words"), element("span", "example", ", such as ", shown(node.example))]
    : ["then by spelling habits"];
  const parts = [label, " guess ", letters(node.guess, "said"), " ", element("span", "quiet", ...size)];
  if (!node.children.length) return element("li", "", element("div", `leaf ${traced}`, ...parts));
  const list = element("ul", "");
  const details = element("details", "", element("summary", traced, ...parts), list);
  const fill = () => list.firstChild || drawBranches(list, node, view);
  details.dataset.place = node.name;
  details.addEventListener("toggle", fill);
  if ((details.open = view.isOpen(node.name))) fill();
  return element("li", "", details);
};

// On a traced path only the branch taken shows at first, so that the path reads as one.
const drawBranches = (list, node, view) => {
  let waiting = node.children;
  const add = (shown) => {
    waiting = waiting.filter((child) => !shown.includes(child));
    const items = shown.map((child) => drawNode(child, node, view));
    list.append(...items);
    if (!waiting.length) return items;
    const answers = counted(waiting.length, "more answer", "more answers");
    const more = element("button", "", `${answers} to `, letters(node.guess));
    const item = list.appendChild(element("li", "", more));
    more.addEventListener("click", () => {
      item.remove();
      const first = add(waiting.slice(0, 4 * BRANCHES_AT_ONCE))[0].querySelector("summary, div");
      if (first.tabIndex < 0) first.tabIndex = -1;
      first.focus();
    });
    return items;
  };
  const taken = waiting.find((child) => view.path.includes(child));
  const usual = (child, at) => (taken ? child == taken : at < BRANCHES_AT_ONCE);
  add(waiting.filter((child, at) => usual(child, at) || view.isOpen(child.name)));
};

const drawTree = (length, view) => {
  const seeds = seedsOf(view.file, length);
  const ranks = seeds.map(([chance], at) => new Option(`${at + 1}, in ${percent(chance)} of games`, at + 1));
  byId("rank").replaceChildren(...ranks);
  byId("rank").value = Math.min(view.rank, seeds.length);
  byId("mixed").hidden = seeds.length < 2;
  const root = length && treeOf(view.file, length, seedOf(view.file, length, view.rank));
  const none = length ? `no tree for length ${length}` : "no trees";
  byId("explored").textContent = root
    ? `Length ${length}. Open a guess to see the answers that it can get, the largest branch first.`
    : `This file has ${none}: it plays those games by spelling habits.`;
  byId("tree").replaceChildren(...(root ? [drawNode(root, null, view)] : []));
  byId("tree").hidden = !root;
};
