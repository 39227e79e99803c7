// Searches the static site's index, a part at a time, with Fuse.js where the build could get it.

const form = document.getElementById("search");
const [progress, results, more] = ["progress", "results", "more"].map((id) => document.getElementById(id));
const PAGE = 30;
// Beyond this many entries, the reader is asked before more is downloaded.
const ROUND = 100000;

const PLAIN = { ø: "o", ł: "l", đ: "d", ı: "i", æ: "ae", œ: "oe" };
const fold = (text) =>
  text.toLowerCase().normalize("NFD").replace(/[\p{M}.'‘’ʻʼ`´]/gu, "").replace(/[øłđıæœ]/g, (letter) => PLAIN[letter]);
// "H.R.12", "hr12" and "HR 12" are the same words, and so are "117th" and "117".
const wordsOf = (text) => fold(text).replace(/(?<=\d)(st|nd|rd|th)\b/g, "").match(/\p{L}+|\p{N}+/gu) ?? [];
const NEEDLESS = new Set(["the", "of", "for", "and", "in"]);
const telling = (text) => wordsOf(text).filter((word) => !NEEDLESS.has(word));
const isYear = (word) => /^(19|20)\d\d$/.test(word);

// With a number as the index has it: "Senate Bill 2" is "SB 2", Colorado's "HB25-1001" is "HB 1001" of 2025.
const wordsOfABill = (text) =>
  telling(
    text
      .replace(/\b(house|senate|assembly|legislative) (joint |concurrent )?(bill|resolution|file|document)(?= \d)/gi,
        (words) => words.replace(/(\w)\w* ?/g, "$1"))
      .replace(/\b([hs][a-z]{1,2}) ?(\d\d)[a-z]?-(\d{3,4})\b/gi, "co $1 $3 20$2")
      .replace(/\b(p\.? ?l|pub\.? l)\.?( no\.?)?(?= ?\d)/gi, "public law "),
  ).map((word) => word.replace(/^0+(?=\d)/, ""));

// A name without its title, party, initials or suffix.
function nameIn(text) {
  const words = wordsOf(text.replace(new RegExp(form.dataset.aroundName, "gi"), ""));
  const spelled = words.filter((word) => !/^(\p{L}|[js]r|iii?|iv)$/u.test(word));
  return spelled.length > 1 ? spelled : words;
}

async function load(file) {
  const reply = await fetch(`index/${file}`);
  if (!reply.ok) throw new Error(`HTTP ${reply.status}`);
  return reply.json();
}

const TYPO = 10;
const letters = (word) => [...word].sort().join("");

// What each of the index's words costs as a stand-in for a typed one. "Water" comes before "Waterway".
function standIns(Fuse, word, vocabulary) {
  const costs = new Map([[word, 0]]);
  // A near miss on a number or a short word is another bill or another word.
  if (!/^\p{L}{3,}$/u.test(word)) return costs;
  for (const other of vocabulary) if (other !== word && (other.startsWith(word) || `${other}s` === word)) costs.set(other, 0.1);
  if (!Fuse || word.length < 5) return costs;
  const near = vocabulary.filter((other) => Math.abs(other.length - word.length) < 2 && !costs.has(other));
  // Fuse.js counts two swapped letters as two errors.
  const fuse = new Fuse(near, { threshold: 2.5 / word.length, ignoreLocation: true, ignoreFieldNorm: true, includeScore: true });
  for (const { item, score } of fuse.search(word)) {
    if (score * word.length < 1.5 || letters(item) === letters(word)) costs.set(item, TYPO + score);
  }
  return costs;
}

// The entries that have every word, of which some may name the part's state or session. A lower cost is better.
function match(Fuse, part, entries, words) {
  const context = new Set(wordsOf(part.context ?? ""));
  const read = entries.map(([path, , name, title, note, others = "", forms = "", progress = 0]) => {
    const titles = [title, ...others.split("\n")];
    return { path, name, title, note, titles, forms, progress, own: wordsOf(`${name} ${titles.join(" ")}`) };
  });
  const vocabulary = [...new Set(read.flatMap((entry) => entry.own))];
  const costs = words.map((word) => standIns(Fuse, word, vocabulary));
  const joined = (list, at) => (list[at] ?? "?") + (list[at + 1] ?? "?");
  return read.flatMap((entry) => {
    const number = wordsOfABill(entry.name);
    const start = words.findIndex((_, at) => number.every((word, next) => words[at + next] === word));
    const isNumbered = start >= 0 && words.every((word, at) => (at >= start && at < start + number.length) || context.has(word));
    if (isNumbered) return [{ ...entry, cost: -9 }];
    let cost = entry.title.length / 1e4 - entry.progress / 4000;
    const spelled = [];
    for (const [at, word] of words.entries()) {
      const [best] = entry.own.filter((other) => costs[at].has(other)).sort((a, b) => costs[at].get(a) - costs[at].get(b));
      // "Deepfake" and "deep fake" find each other.
      const isCompound = /^\p{L}+$/u.test(word) && entry.own.some((other, place) =>
        [word, `${word}s`].includes(joined(entry.own, place)) || [at - 1, at].some((first) => other.startsWith(joined(words, first))));
      if (isCompound) cost += best === word ? 0 : 0.05;
      // "Bob Quill" finds Robert Quill, after anyone who is on record as Bob.
      else if (!best && words.length > 1 && entry.forms.split(" ").includes(word)) cost += 0.05;
      else if (best) cost += costs[at].get(best);
      else return [];
      spelled.push(isCompound ? word : (best ?? word));
    }
    // Of the bills with just that title, with its year or without, the law comes first.
    const isIt = (list) => [list, list.filter((word) => !isYear(word))].some((each) => each.join("") === spelled.join(""));
    const named = words.length > 1 ? entry.titles.find((title) => isIt(telling(title))) : null;
    const shown = named ?? entry.titles.find((title) => spelled.every((word) => wordsOf(title).includes(word)));
    const also = !part.people && shown && shown !== entry.title ? `${shown} · ` : "";
    return [{ ...entry, note: also + entry.note, cost: cost - (named ? 1 + entry.progress / 400 : 0) }];
  });
}

function element(tag, children, properties = {}) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const row = ({ path, name, title, note }) =>
  element("li", [
    element("a", [element("b", [name]), ` ${title}`], { href: form.dataset.root + path }),
    element("p", [note], { className: "meta" }),
  ]);

async function search(typed, state) {
  progress.textContent = "Searching…";
  const Fuse = "fuse" in form.dataset ? (await import("./fuse.js")).default : null;
  const parts = (await load("parts.json")).filter((part) => !state || part.states.includes(state));
  let found = [];
  for (let shown = PAGE; ; shown += PAGE) {
    for (let read = 0; parts.length && read < ROUND; ) {
      const part = parts.shift();
      const entries = (await load(part.file)).filter((entry) => !state || entry[1] === state);
      const words = part.people ? nameIn(typed) : wordsOfABill(typed);
      found = [...found, ...(words.length ? match(Fuse, part, entries, words) : [])].sort((a, b) => a.cost - b.cost);
      // A typo is supposed only where nothing has the words as typed.
      found = found.filter((entry) => entry.cost < TYPO / 2 || found[0].cost >= TYPO / 2);
      results.replaceChildren(...found.slice(0, shown).map(row));
      read += part.size;
    }
    results.replaceChildren(...found.slice(0, shown).map(row));
    const left = parts.reduce((sum, part) => sum + part.size, 0);
    progress.textContent =
      `${found.length.toLocaleString("en")} found` +
      (left ? ` so far. ${left.toLocaleString("en")} entries are not searched yet: go on below, or choose a legislature.` : ".");
    more.textContent = left ? "Search further" : "Show more";
    more.hidden = !left && found.length <= shown;
    await new Promise((resolve) => more.addEventListener("click", resolve, { once: true }));
  }
}

const asked = new URLSearchParams(location.search);
for (const name of ["q", "state"]) form.elements[name].value = asked.get(name) ?? "";
if (wordsOf(form.elements.q.value).length) {
  search(form.elements.q.value, form.elements.state.value).catch((error) => {
    progress.textContent = `The search index could not be loaded (${error.message}). Reload the page to try again.`;
  });
}
