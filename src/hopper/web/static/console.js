// Keeps the parts marked `data-live` current, and helps with forms. Every form works without it.

const BUSY_MS = 1500;
const IDLE_MS = 15000;
const parts = [...document.querySelectorAll("[data-live]")];
// Compared with what was last sent, not with the page, so that an opened <details> is no change.
const sent = new Map(parts.map((part) => [part.id, part.outerHTML]));

function replaceChanged(page) {
  const focused = document.activeElement?.id;
  for (const fresh of page.querySelectorAll("[data-live]")) {
    if (sent.get(fresh.id) === fresh.outerHTML) continue;
    sent.set(fresh.id, fresh.outerHTML);
    document.getElementById(fresh.id)?.replaceWith(fresh);
  }
  if (focused && document.activeElement?.id !== focused) {
    document.getElementById(focused)?.focus({ preventScroll: true });
  }
}

async function refresh() {
  const url = new URL(location.pathname + location.search, location.origin);
  url.searchParams.set("live", "true");
  const reply = await fetch(url);
  if (!reply.ok) throw new Error(reply.statusText);
  replaceChanged(new DOMParser().parseFromString(await reply.text(), "text/html"));
}

function watch() {
  setTimeout(async () => {
    if (!document.hidden) {
      document.getElementById("offline").hidden = await refresh().then(() => true, () => false);
    }
    watch();
  }, document.querySelector("[data-busy]") ? BUSY_MS : IDLE_MS);
}

if (parts.length) watch();

const fields = (form, selector) => [...form.elements].filter((field) => field.matches(selector));
const typed = (form) => fields(form, "input:not([type=hidden], [type=file]), select, textarea");
const identity = (form) => form.getAttribute("action") + fields(form, "[type=hidden]").map((field) => field.value) + typed(form).map((field) => field.name);

// A second click would drop the answer to the first, and with it the notice.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  if (form.ariaBusy) return event.preventDefault();
  form.ariaBusy = "true";
  const values = typed(form).map(({ value, checked }) => ({ value, checked }));
  sessionStorage.setItem("sent", JSON.stringify({ form: identity(form), values }));
});

addEventListener("pageshow", () => {
  for (const form of document.forms) form.ariaBusy = null;
});

// After a mistake, the form has again what was typed, and the message stands beside it.
function restore(mistake, last) {
  const form = [...document.forms].find((each) => identity(each) === last?.form);
  if (form && !form.closest("[data-live]")) {
    typed(form).forEach((field, index) => Object.assign(field, last.values[index]));
    form.closest("details")?.setAttribute("open", "");
    (form.closest("article") ?? form).before(mistake);
  }
  mistake.scrollIntoView({ block: "center" });
}

const mistake = document.getElementById("mistake");
if (mistake) restore(mistake, JSON.parse(sessionStorage.getItem("sent")));
sessionStorage.removeItem("sent");

document.addEventListener("input", async ({ target }) => {
  const q = target.value;
  if (target.list?.id !== "suggestions" || q.length < 2) return;
  const reply = await fetch(`/console/matches/suggestions?${new URLSearchParams({ q, state: target.dataset.state })}`);
  if (!reply.ok) return;
  const found = Object.entries(await reply.json());
  if (target.value === q) target.list.replaceChildren(...found.map(([slug, label]) => new Option(label, slug)));
});
