// Searches the static site's index, a part at a time, with Fuse.js where the build could get it.

const form = document.getElementById("search");
const [progress, results, more] = ["progress", "results", "more"].map((id) => document.getElementById(id));
const PAGE = 30;
// Beyond this many entries, the reader is asked before more is downloaded.
const ROUND = 100000;

const PLAIN = { ø: "o", ł: "l", đ: "d", ı: "i", æ: "ae", œ: "oe" };
const fold = (text) =>
  text.toLowerCase().normalize("NFD").replace(/[\p{M}.'‘’ʻʼ`´]/gu, "").replace(/[øłđıæœ]/g, (letter) => PLAIN[letter]);
// "H.R.12", "hr12" and "HR 12" are the same words.
const wordsOf = (text) => fold(text).match(/\p{L}+|\p{N}+/gu) ?? [];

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

// The entries that have every word. A lower cost is a better match.
function match(Fuse, entries, words) {
  const named = words.join("");
  let found = entries.map(([path, , name, title, note, otherNames = "", forms = ""]) => {
    // "Bob Quill" finds Robert Quill, after anyone who is on record as Bob.
    const given = words.length > 1 && forms && words.find((word) => forms.split(" ").includes(word));
    const text = ` ${wordsOf(`${name} ${title} ${otherNames}`).join(" ")} `;
    const isGuess = given && !text.includes(` ${given} `);
    return {
      path, name, title, note,
      text: isGuess ? `${text}${given} ` : text,
      cost: (wordsOf(name).join("") === named ? -1 : isGuess ? 0.05 : 0) + title.length / 1e5,
    };
  });
  const exact = found.filter((entry) => entry.cost < 0);
  for (const word of words) {
    if (Fuse && /^\p{L}{5,}$/u.test(word)) {
      const fuse = new Fuse(found, { keys: ["text"], threshold: 0.2, ignoreLocation: true, ignoreFieldNorm: true, includeScore: true });
      found = fuse.search(word).map(({ item, score }) => Object.assign(item, { cost: item.cost + score }));
    } else {
      // A near miss on a number or a short word is another bill or another word.
      found = found.filter((entry) => entry.text.includes(/^\p{L}{3,}$/u.test(word) ? ` ${word}` : ` ${word} `));
    }
    // "Water" comes before "Drinkwater".
    for (const entry of found) entry.cost += entry.text.includes(` ${word} `) ? 0 : 0.1;
  }
  return [...new Set([...exact, ...found])];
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
  const found = [];
  for (let shown = PAGE; ; shown += PAGE) {
    for (let read = 0; parts.length && read < ROUND; ) {
      const part = parts.shift();
      const entries = (await load(part.file)).filter((entry) => !state || entry[1] === state);
      found.push(...match(Fuse, entries, part.people ? nameIn(typed) : wordsOf(typed)));
      found.sort((a, b) => a.cost - b.cost);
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
