// Appended to a page by `browser.rs`. It acts only through the document, as a user does.
const view = document.getElementById("tree");
const lines = () => [...view.querySelectorAll("[role=treeitem]")];
const shown = () => lines().map(line => line.textContent);
const selected = () => view.querySelector("[aria-selected=true]")?.textContent;
const statusText = () => document.getElementById("status").textContent;
const button = text => [...document.querySelectorAll("button")].find(b => b.textContent === text);
const timings = { load: Math.round(performance.now()) };

function isInView(line) {
  const [inner, outer] = [line.getBoundingClientRect(), view.getBoundingClientRect()];
  return inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
}

function act(name, action) {
  const start = performance.now();
  action();
  view.getBoundingClientRect();
  timings[name] = Math.max(timings[name] ?? 0, Math.round(performance.now() - start));
  if (lines().length > 100) throw new Error(`${lines().length} rows are in the document`);
}

function key(target, key, shiftKey) {
  target.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey, bubbles: true }));
  if (!isInView(view.querySelector("[aria-selected=true]"))) throw new Error(`lost after ${key}`);
}

const press = name => act("key", () => key(view, name));
const push = text => act(text, () => button(text).click());
const clickOn = (text, shiftKey) => act("click", () => {
  const line = lines().find(line => line.textContent.startsWith(text));
  for (const type of ["mousedown", "click"]) {
    line.dispatchEvent(new MouseEvent(type, { bubbles: true, shiftKey }));
  }
});
const search = (text, backwards) => act("find", () => {
  document.getElementById("find").value = text;
  key(document.getElementById("find"), "Enter", backwards);
});
const scrollToEnd = () => act("scroll", () => {
  view.scrollTop = view.scrollHeight;
  view.dispatchEvent(new Event("scroll"));
});

// Chromium prints the document as HTML, which would turn these characters into entities.
const escaped = character => "\\u" + character.charCodeAt(0).toString(16).padStart(4, "0");

function report(scenario) {
  const seen = [];
  try {
    scenario(value => seen.push(value));
  } catch (error) {
    seen.push(String(error));
  }
  document.body.textContent = `RESULT${JSON.stringify({ seen, timings }).replace(/[<>&\u00a0]/g, escaped)}`;
}
