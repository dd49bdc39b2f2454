// Plays seeded games inside the page, since a round trip for each key would take minutes.
//
// A reload here is a fresh copy of the page's body with the page's script run again, so that only
// the browser's storage carries over. Any error is reported to the harness, which fails the test.

const fresh = new DOMParser().parseFromString(arguments[0], "text/html").body;
const module = fresh.querySelector("script[type=module]");
const runPage = new Function(module.textContent.replace(/^start\(/m, "return start("));
module.remove();
fresh.querySelector("footer").remove();
fresh.hidden = true; // which spares the layout

// The real storage would send each move to another process.
const stored = new Map();
Object.assign(Storage.prototype, {
  getItem: (key) => stored.get(key) ?? null,
  setItem: (key, value) => stored.set(key, value),
});

const counts = {};
const count = (event) => (counts[event] = (counts[event] ?? 0) + 1);
const get = (id) => document.getElementById(id);
const phase = () => get("app").dataset.phase;
const seen = () => get("app").textContent + phase();
const press = (key) =>
  get("proceed").dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));

function check(truth, what) {
  if (!truth) throw new Error(`${what}: ${[...stored.values()]}`);
}

function type(field, text) {
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

async function reload() {
  document.body = document.importNode(fresh, true);
  await runPage();
  check(!get("app").hidden, get("status").textContent);
}

// Mulberry32
const seeded = (state) => () => {
  let x = Math.imul((state += 0x6d2b79f5) ^ (state >>> 15), state | 1);
  x ^= x + Math.imul(x ^ (x >>> 7), x | 61);
  return ((x ^ (x >>> 14)) >>> 0) / 2 ** 32;
};

async function playGame(seed, words) {
  const random = (Math.random = seeded(seed));
  const pick = (items) => items[Math.floor(random() * items.length)];
  const secret = random() < 0.2 ? `${pick(words)} ${pick(words)}` : pick(words);
  const letters = secret.replace(" ", "");
  const tiles = () => [...get("board").querySelectorAll("button, input")];

  const act = {
    setup() {
      if (random() < 0.05) return get("swap").click();
      type(get("lengths"), secret.replace(/\w+/g, (word) => word.length));
      if (random() < 0.2) type(tiles()[0], random() < 0.8 ? letters[0] : pick(letters));
      press("Enter");
    },
    asking() {
      if (!get("check").hidden && random() < 0.1) return get("check").click();
      const letter = get("question").querySelector(".letter").textContent;
      const lies = random() < 0.15 && count("lie");
      tiles().forEach((tile, at) => {
        if (tile.disabled || !(lies ? random() < 0.2 : letters[at] == letter)) return;
        if (random() < 0.5) tile.click();
        else [...`${at + 1} `].forEach(press);
      });
      press("Enter");
    },
    checking() {
      type(get("claim"), secret);
      press("Enter");
    },
    lost: () => get(random() < 0.2 ? "check" : "proceed").click(),
    choosing: () => press("Enter"),
    guessing: () => pick(get("letters").querySelectorAll("[aria-disabled=false]")).click(),
  };

  for (let step = 0; phase() in act; step++) {
    check(step < 200, "the game does not end");
    const [before, chance] = [seen(), random()];
    count(phase());
    if (chance < 0.04) {
      await reload(count("reload"));
      check(seen() == before || phase() != "asking", "a reload changed the game");
    } else if (chance < 0.1) press("Backspace", count("undo"));
    else {
      act[phase()]();
      check(seen() != before, "an answer changed nothing");
    }
  }
  count(phase());
  press("Enter");
  if (phase() == "choosing") get("swap").click();
  check(phase() == "setup", "no new game");
}

window.playGames = async (first, games, words) => {
  for (let seed = first; seed < first + games; seed++) {
    if (seed % 5 == 0) await reload(stored.clear()); // a short history is quick to save
    await playGame(seed, words);
    count("games");
  }
  return counts;
};
