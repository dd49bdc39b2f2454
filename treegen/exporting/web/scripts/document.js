// What the export wrote into the page, and the ways that text is put back into it: never as markup.

export const element = (id) => document.getElementById(id);

const settings = JSON.parse(element("settings").textContent);
export const lives = settings.lives;
export const texts = settings.texts;
// For each difficulty, entries with their odds. The hardest are among the hard.
const { easy, medium, hard } = settings.secrets;
export const secrets = { any: { ...easy, ...medium, ...hard }, ...settings.secrets };
export const areTreesWhole = settings.whole; // whether they hold every word of their list
export const doTreesLead = settings.lead; // whether they choose letters, though there are hints
export const finals = settings.finals; // the letters that have another form at the end of a word

export function embeddedFile(id) {
  const text = atob(element(id).textContent);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

const WORD_END = /([^ -])([^ '-])(?='?(?:[ -]|$))/gu;

// A word or a board as its language writes it.
export const written = (text) =>
  text.replace(WORD_END, (_, before, last) => before + (finals[last] ?? last));

// HTML allows language tags, such as no-nyn, that Intl refuses.
export function locale(tag) {
  try {
    return Intl.getCanonicalLocales(tag);
  } catch {
    return [];
  }
}

export function create(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// A text from the table. Each value keeps its own direction, and has its name as its class.
export function say(key, values) {
  const parts = texts[key].split(/\{(\w+)\}/);
  const value = (name) => create("bdi", { className: name }, values[name]);
  return create("span", {}, ...parts.map((part, i) => (i % 2 ? value(part) : part)));
}

// Sets an element's sentences, less any that are false. The same ones again change nothing, so a
// screen reader does not repeat them.
export function write(id, ...sentences) {
  const spaced = sentences.filter(Boolean).flatMap((sentence) => [" ", sentence]);
  const content = create("span", {}, ...spaced.slice(1));
  if (element(id).textContent != content.textContent)
    element(id).replaceChildren(...content.childNodes);
}
