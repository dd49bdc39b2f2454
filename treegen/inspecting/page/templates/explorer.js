// A tree that opens branch by branch.

const BRANCHES_AT_ONCE = 5;
const ROOT = "t";
const USUAL_LENGTH = 5;
const fillBlanks = (board, next) => board.replace(/_/g, next);

const players = {};
const playerOf = (file) =>
  (players[file] ??= new Player(Uint8Array.from(atob(byId(`data-${file}`).text), (c) => c.charCodeAt(0))));

// A node and all below it, each with its board, its number of words and the first of them.
const grow = (node, board, hit) => {
  if (node.rest) {
    const word = fillBlanks(board, () => node.rest.shift());
    return { board, hit, word, example: word, words: 1, children: [] };
  }
  const children = [...node.edges()].map(([pattern, child]) => {
    let at = 0;
    const after = fillBlanks(board, () => (pattern[at++] == "1" ? node.letter : "_"));
    return grow(child(), after, after != board);
  });
  const words = children.reduce((sum, child) => sum + child.words, 0);
  const example = children.find((child) => child.words)?.example;
  children.sort((a, b) => b.words - a.words);
  return { board, hit, guess: node.letter, example, words, children };
};

const grown = {};
const treeOf = (file, length) => {
  const root = playerOf(file)._file.root(length);
  return root && (grown[file + length] ??= grow(root, "_".repeat(length), true));
};

// The length to explore when none is chosen.
const usualLength = (file) =>
  Array.from({ length: 64 }, (_, i) => i + 1)
    .filter((length) => playerOf(file)._file.root(length))
    .sort((a, b) => Math.abs(a - USUAL_LENGTH) - Math.abs(b - USUAL_LENGTH))[0];

// A node is named by the branches that lead to it, as in t-0-3. `view` has the `path` of nodes to
// highlight, and the names of those that are `open`.
const childName = (name, node, child) => `${name}-${node.children.indexOf(child)}`;
const namesOn = (path) => {
  let name = ROOT;
  return [ROOT, ...path.slice(1, -1).map((node, at) => (name = childName(name, path[at], node)))];
};

const drawNode = (node, parent, name, view) => {
  const label = node.hit
    ? letters(node.board, "mono hit")
    : element("span", "mono miss", "no ", letters(parent.guess));
  const traced = view.path.includes(node) ? "traced" : "";
  const size = node.words
    ? [counted(node.words, "word", "words"), element("span", "example", ", such as ", letters(node.example))]
    : ["then the fallback"];
  const parts = node.word
    ? [label, " it is ", letters(node.word, "said")]
    : [label, " guess ", letters(node.guess, "said"), " ", element("span", "quiet", ...size)];
  if (!node.children.length) return element("li", "", element("div", `leaf ${traced}`, ...parts));
  const list = element("ul", "");
  const details = element("details", "", element("summary", traced, ...parts), list);
  const fill = () => list.firstChild || drawBranches(list, node, name, view);
  details.dataset.place = name;
  details.addEventListener("toggle", fill);
  if ((details.open = view.open.has(name))) fill();
  return element("li", "", details);
};

// On a traced path only the branch taken shows at first, so that the path reads as one.
const drawBranches = (list, node, name, view) => {
  let waiting = node.children;
  const add = (shown) => {
    waiting = waiting.filter((child) => !shown.includes(child));
    const items = shown.map((child) => drawNode(child, node, childName(name, node, child), view));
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
  add(waiting.filter((child, at) => usual(child, at) || view.open.has(`${name}-${at}`)));
};

const drawTree = (file, length, view) => {
  const root = length && treeOf(file, length);
  const none = length ? `no tree for length ${length}` : "no trees";
  byId("explored").textContent = root
    ? `Length ${length}. Open a guess to see the answers that it can get, the largest branch first.`
    : `This file has ${none}: its fallback plays those games.`;
  byId("tree").replaceChildren(...(root ? [drawNode(root, null, ROOT, view)] : []));
  byId("tree").hidden = !root;
};
