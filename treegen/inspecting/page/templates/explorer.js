// A tree that opens branch by branch.

const BRANCHES_AT_ONCE = 5;
const USUAL_LENGTH = 5;
const fillBlanks = (board, next) => board.replace(/_/g, next);

const parsed = {};
const dataOf = (file, key) => (parsed[[file, key]] ??= JSON.parse(byId(`data-${file}`).dataset[key]));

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

// A node and all below it, each with its board, its number of words and the best of their `ranks`.
// Its name is its board and its misses, so it is the same in every tree that reaches that position.
const grow = (node, board, hit, missed, ranks) => {
  const name = `${board}.${missed}`;
  if (node.rest) {
    const word = fillBlanks(board, () => node.rest.shift());
    return { name, board, hit, word, rank: ranks.get(word) ?? ranks.size, words: 1, children: [] };
  }
  const children = [...node.edges()].map(([pattern, child]) => {
    let at = 0;
    const after = fillBlanks(board, () => (pattern[at++] == "1" ? node.letter : "_"));
    const misses = after == board ? [...missed, node.letter].sort().join("") : missed;
    return grow(child(), after, after != board, misses, ranks);
  });
  const words = children.reduce((sum, child) => sum + child.words, 0);
  const rank = children.reduce((best, child) => Math.min(best, child.rank), ranks.size);
  children.sort((a, b) => b.words - a.words || a.rank - b.rank);
  return { name, board, hit, guess: node.letter, rank, words, children };
};

const grown = {};
const treeOf = (file, length, seed) => {
  const root = playerOf(file, seed)._file.root(length);
  const ranks = () => new Map(dataOf(file, "likeliest").map((word, rank) => [word, rank]));
  return root && (grown[[file, length, seed]] ??= grow(root, "_".repeat(length), true, "", ranks()));
};

// The length to explore when none is chosen.
const usualLength = (file) =>
  Array.from({ length: 64 }, (_, i) => i + 1)
    .filter((length) => playerOf(file)._file.root(length))
    .sort((a, b) => Math.abs(a - USUAL_LENGTH) - Math.abs(b - USUAL_LENGTH))[0];

// `view` has the `file`, the `rank` of a mix's tree, the `path` to the traced `word`,
// whether a named node or batch of answers `isOpen`, and a way to `open` one.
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
  const example = dataOf(view.file, "likeliest")[node.rank]; // none, if all its words are rare
  const size = [node.words ? counted(node.words, "word", "words") : "then by spelling habits"];
  if (example) size.push(element("span", "example", ", such as ", shown(example)));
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
  const taken = node.children.filter((child) => view.path.includes(child));
  let waiting = node.children.filter((child) => !taken.includes(child));
  let batches = 0; // of more answers
  const nextBatch = () => `${node.name}.${batches + 1}`;
  const add = () => {
    const limit = (taken.length ? 0 : BRANCHES_AT_ONCE) + 4 * BRANCHES_AT_ONCE * batches;
    const shown = waiting.filter((child) => node.children.indexOf(child) < limit || view.isOpen(child.name));
    waiting = waiting.filter((child) => !shown.includes(child));
    const items = shown.map((child) => drawNode(child, node, view));
    list.append(...items);
    if (!waiting.length) return items;
    const answers = counted(waiting.length, "more answer", "more answers");
    const more = element("button", "", `${answers} to `, letters(node.guess));
    const item = list.appendChild(element("li", "", more));
    more.addEventListener("click", () => {
      item.remove();
      view.open(nextBatch());
      batches++;
      const first = (add()[0] ?? list).querySelector("summary, div");
      if (first.tabIndex < 0) first.tabIndex = -1;
      first.focus();
    });
    return items;
  };
  list.append(...taken.map((child) => drawNode(child, node, view)));
  while (view.isOpen(nextBatch())) batches++;
  add();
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
