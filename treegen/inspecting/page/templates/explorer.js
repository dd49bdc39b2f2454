// Open the tree branch by branch, and trace a word. The player, which precedes this in the page's
// one module, reads the file. All text goes in as text nodes, so a word cannot become markup.
{
  const BRANCHES_AT_ONCE = 5;
  const byId = (id) => document.getElementById(id);
  const number = (count) => count.toLocaleString("en");
  const counted = (count, one, many) => `${number(count)} ${count == 1 ? one : many}`;
  const fill = (board, next) => board.replace(/_/g, next);

  const element = (tag, className, ...children) => {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  };

  // The files and their trees

  const players = {};
  const currentPlayer = () => {
    const letter = byId("file").value;
    const bytes = () => Uint8Array.from(atob(byId(`data-${letter}`).text), (c) => c.charCodeAt(0));
    return (players[letter] ??= new Player(bytes()));
  };

  // A node and all below it, each with its board, its number of words and the first of them.
  const grow = (node, board, hit) => {
    if (node.rest) {
      const word = fill(board, () => node.rest.shift());
      return { board, hit, word, example: word, words: 1, children: [] };
    }
    const children = [...node.edges()].map(([pattern, child]) => {
      let at = 0;
      const after = fill(board, () => (pattern[at++] == "1" ? node.letter : "_"));
      return grow(child(), after, after != board);
    });
    const words = children.reduce((sum, child) => sum + child.words, 0);
    const example = children.find((child) => child.words)?.example;
    children.sort((a, b) => b.words - a.words);
    return { board, hit, guess: node.letter, example, words, children };
  };

  let grown = {};
  const treeOf = (length) => {
    const root = currentPlayer()._file.root(length);
    return root && (grown[length] ??= grow(root, "_".repeat(length), true));
  };

  // The explorer

  const drawNode = (node, parent, path) => {
    const answer = node.hit ? node.board : `no ${parent.guess}`;
    const label = element("span", `mono ${node.hit ? "hit" : "miss"}`, answer);
    const traced = path.includes(node) ? "traced" : "";
    if (node.word) {
      const line = element("div", `leaf ${traced}`, label, "it is ", element("b", "", node.word));
      return element("li", "", line);
    }
    const example = element("span", "example", `, such as ${node.example}`);
    const about = node.words ? [counted(node.words, "word", "words"), example] : ["then the fallback"];
    const size = element("span", "quiet", ...about);
    const parts = [label, "guess ", element("b", "", node.guess), size];
    if (!node.children.length) return element("li", "", element("div", `leaf ${traced}`, ...parts));
    const list = element("ul", "");
    const details = element("details", "", element("summary", traced, ...parts), list);
    const open = () => list.firstChild || drawBranches(list, node, path);
    details.addEventListener("toggle", open);
    if ((details.open = !parent || traced)) open();
    return element("li", "", details);
  };

  // On a traced path only the branch taken shows at first, so that the path reads as one.
  const drawBranches = (list, node, path) => {
    let waiting = node.children;
    const add = (shown) => {
      waiting = waiting.filter((child) => !shown.includes(child));
      const items = shown.map((child) => drawNode(child, node, path));
      list.append(...items);
      if (!waiting.length) return items;
      const answers = counted(waiting.length, "more answer", "more answers");
      const more = element("button", "", `${answers} to ${node.guess}`);
      const item = list.appendChild(element("li", "", more));
      more.addEventListener("click", () => {
        item.remove();
        const first = add(waiting.slice(0, 4 * BRANCHES_AT_ONCE))[0].querySelector("summary, div");
        if (first.tabIndex < 0) first.tabIndex = -1;
        first.focus();
      });
      return items;
    };
    const taken = waiting.filter((child) => path.includes(child));
    add(taken.length ? taken : waiting.slice(0, BRANCHES_AT_ONCE));
  };

  const drawTree = (path = []) => {
    const length = Number(byId("tree-length").value);
    const none = element("li", "leaf", "This file has no trees: its fallback plays every game.");
    byId("tree").replaceChildren(length ? drawNode(treeOf(length), null, path) : none);
  };

  const chooseFile = () => {
    const select = byId("tree-length");
    const wanted = Number(select.value) || 5;
    const all = Array.from({ length: 64 }, (_, i) => i + 1);
    const lengths = all.filter((length) => currentPlayer()._file.root(length));
    select.replaceChildren(...lengths.map((length) => new Option(length)));
    select.value = lengths.sort((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted))[0];
    grown = {};
    drawTree();
    if (byId("secret").value) trace();
  };

  // The trace

  const play = (player, secret, root) => {
    const cells = [...secret];
    const shown = (known) => cells.map((c) => (player.alphabet.includes(c) && !known(c) ? "_" : c));
    const game = player.game(shown(() => false).join(""));
    const steps = [];
    const path = root ? [root] : [];
    for (let node = root, guess; (guess = game.guess()); ) {
      const source = node?.guess ? "tree" : node ? "last word" : "fallback";
      const known = (letter) => letter == guess || game.guessed.includes(letter);
      const board = shown(known).join("");
      game.answer(board);
      if (node?.guess) {
        node = node.children.find((child) => child.board == board);
        if (node) path.push(node);
      } else if (game.word != node?.word) node = undefined;
      const hit = cells.includes(guess);
      steps.push({ guess, hit, board, misses: game.misses, words: node?.words ?? 0, source });
    }
    return { steps, path };
  };

  const drawStep = ({ guess, hit, board, misses, words, source }, lives, isWord) =>
    element(
      "tr",
      !hit && misses == lives ? "fatal" : "",
      element("td", `text ${hit ? "hit" : "miss"}`, `${guess} ${hit ? "hit" : `miss ${misses}`}`),
      element("td", "text mono", board),
      element("td", "", isWord ? number(words) : "–"),
      element("td", "text quiet", isWord ? source : "all its words"),
    );

  const ending = (steps, lives) => {
    const { misses } = steps.at(-1);
    const total = counted(misses, "miss", "misses");
    if (misses < lives) return `Won in ${counted(steps.length, "guess", "guesses")}, with ${total}.`;
    const fatal = steps.findIndex((step) => step.misses == lives) + 1;
    return `Lost at guess ${fatal}, on miss ${lives}; finishing takes ${total}.`;
  };

  const route = (secret, steps, path) => {
    if (!path.length) return "The file has no tree for this length, so the fallback played.";
    if (path.at(-1).word == secret) return `It is in the tree, at depth ${path.length - 1}.`;
    const left = steps.findIndex((step) => step.source == "fallback");
    return `It is not in the tree${left > 0 ? `, and left it at guess ${left}` : ""}.`;
  };

  const showGame = (player, secret) => {
    const letters = [...secret].filter((char) => player.alphabet.includes(char)).length;
    if (!letters || secret.includes("_")) throw new BoardError("type a whole word or phrase");
    const isWord = letters == [...secret].length;
    const { steps, path } = play(player, secret, isWord ? treeOf(letters) : null);
    const lives = Number(byId("tracer").dataset.lives);
    const rows = steps.map((step) => drawStep(step, lives, isWord));
    byId("guesses").querySelector("tbody").replaceChildren(...rows);
    byId("guesses").hidden = false;
    if (path.length) byId("tree-length").value = letters;
    drawTree(path);
    return `${ending(steps, lives)} ${isWord ? route(secret, steps, path) : "For each word of a phrase, run treegen explain."}`;
  };

  const trace = () => {
    const player = currentPlayer();
    byId("guesses").hidden = true;
    try {
      byId("verdict").textContent = showGame(player, player._file.spell(byId("secret").value.trim()));
    } catch (error) {
      byId("verdict").textContent = `Sorry, ${error.message}.`;
    }
  };

  byId("file").addEventListener("change", chooseFile);
  byId("tree-length").addEventListener("change", () => drawTree());
  byId("tracer").addEventListener("submit", (event) => {
    event.preventDefault();
    trace();
  });
  for (const button of document.querySelectorAll(".word"))
    button.addEventListener("click", () => {
      byId("file").value = button.parentElement.dataset.file;
      byId("secret").value = button.value;
      chooseFile();
      byId("trace").scrollIntoView();
      byId("tracer").querySelector("button").focus({ preventScroll: true });
    });
  chooseFile();
}
