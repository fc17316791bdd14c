"use strict";
// Only the rows in view are in the document, as a flat list, so a huge or deep tree stays fast.
const ROW_HEIGHT = 22, INDENT = 18, MAX_INDENT = 32;
// The page starts with as many whole levels open as fit in this many rows.
const FIRST_ROWS = 300;
// Browsers limit the height of an element. Beyond this, a pixel of scrolling moves the rows further.
const MAX_EXTENT = 8e6;

const element = id => document.getElementById(id);
const tree = element("tree");

// Each row is [depth, label, name, value], in pre-order. A row without a name is a value.
const rows = JSON.parse(element("data").textContent);
const depthOf = row => rows[row][0];
const labelOf = row => rows[row][1] && rows[row][1] + ": ";
const parents = new Int32Array(rows.length);
// For each row, the first row that is not under it.
const ends = new Int32Array(rows.length).fill(rows.length);
const isOpen = new Uint8Array(rows.length);
const isBranch = row => ends[row] > row + 1;
const nodeCount = rows.reduce((count, [, , name]) => count + (name ? 1 : 0), 0);
const summary = `${nodeCount.toLocaleString("en")} ${nodeCount === 1 ? "node" : "nodes"}`;

// `listed` has the rows that no closed row hides. `current` is the row that the keys act on.
let listed = [];
let current = 0;

function link() {
  const path = [];
  for (let row = 0; row < rows.length; row++) {
    while (path.length > depthOf(row)) ends[path.pop()] = row;
    parents[row] = path.length ? path[path.length - 1] : -1;
    path.push(row);
  }
}

function openFirstLevels() {
  const widths = [];
  for (const [depth] of rows) widths[depth] = (widths[depth] ?? 0) + 1;
  let levels = 0;
  for (let total = widths[0]; (total += widths[levels + 1]) <= FIRST_ROWS; ) levels++;
  if (widths[0] === 1) levels = Math.max(levels, 1);
  rows.forEach(([depth], row) => { isOpen[row] = depth < levels; });
}

const fullHeight = () => listed.length * ROW_HEIGHT;

// Pixels of rows for each pixel of scrolling.
function scale() {
  if (fullHeight() <= MAX_EXTENT) return 1;
  return (fullHeight() - tree.clientHeight) / (MAX_EXTENT - tree.clientHeight);
}

function relist() {
  const top = tree.scrollTop * scale();
  listed = [];
  for (let row = 0; row < rows.length; row = isOpen[row] ? row + 1 : ends[row]) listed.push(row);
  element("extent").style.height = Math.min(fullHeight(), MAX_EXTENT) + "px";
  tree.scrollTop = top / scale();
}

function addSpan(line, className, text) {
  const span = line.appendChild(document.createElement("span"));
  span.className = className;
  span.textContent = text;
  return span;
}

function lineFor(row) {
  const [depth, , name, value] = rows[row];
  const line = document.createElement("div");
  line.id = "row-" + row;
  line.className = "row";
  line.dataset.row = row;
  line.setAttribute("role", "treeitem");
  line.setAttribute("aria-level", depth + 1);
  line.setAttribute("aria-selected", row === current);
  if (isBranch(row)) line.setAttribute("aria-expanded", isOpen[row] === 1);
  addSpan(line, "indent", "").style.width = Math.min(depth, MAX_INDENT) * INDENT + "px";
  addSpan(line, "mark", "");
  if (depth > MAX_INDENT) addSpan(line, "depth", `<${depth}> `);
  addSpan(line, "label", labelOf(row));
  addSpan(line, "name", name);
  addSpan(line, "value", value);
  if (isBranch(row) && !isOpen[row]) addSpan(line, "hidden", " \u2026");
  return line;
}

function draw() {
  const top = tree.scrollTop * scale();
  const first = Math.max(0, Math.floor(top / ROW_HEIGHT));
  const inView = listed.slice(first, first + Math.ceil(tree.clientHeight / ROW_HEIGHT) + 1);
  element("rows").style.top = tree.scrollTop - (top - first * ROW_HEIGHT) + "px";
  element("rows").replaceChildren(...inView.map(lineFor));
  tree.setAttribute("aria-activedescendant", "row-" + current);
}

// Makes a listed row the current one, and scrolls no further than it takes to show it.
function select(row) {
  current = row;
  const top = listed.indexOf(row) * ROW_HEIGHT;
  const least = Math.ceil((top + ROW_HEIGHT - tree.clientHeight) / scale());
  tree.scrollTop = Math.min(Math.max(tree.scrollTop, least), Math.floor(top / scale()));
  draw();
}

function setOpen(row, open, withAllBelow) {
  isOpen.fill(open, row, withAllBelow ? ends[row] : row + 1);
  relist();
  select(row);
}

function reveal(row) {
  for (let above = parents[row]; above >= 0; above = parents[above]) isOpen[above] = 1;
  relist();
  select(row);
}

function find(text, backwards) {
  const sought = text.toLowerCase();
  const found = [];
  rows.forEach(([, , name, value], row) => {
    if ((labelOf(row) + name + value).toLowerCase().includes(sought)) found.push(row);
  });
  if (!found.length) return "No match";
  const next = backwards ? found.findLastIndex(row => row < current) : found.findIndex(row => row > current);
  const position = next >= 0 ? next : backwards ? found.length - 1 : 0;
  reveal(found[position]);
  return `${position + 1} of ${found.length}`;
}

function move(distance) {
  select(listed[Math.max(0, Math.min(listed.indexOf(current) + distance, listed.length - 1))]);
}

const toggle = event => setOpen(current, !isOpen[current], event.shiftKey);
const rowsPerPage = () => Math.floor(tree.clientHeight / ROW_HEIGHT);
const keys = {
  ArrowDown: () => move(1),
  ArrowUp: () => move(-1),
  PageDown: () => move(rowsPerPage()),
  PageUp: () => move(-rowsPerPage()),
  Home: () => move(-Infinity),
  End: () => move(Infinity),
  ArrowRight() {
    if (isBranch(current)) isOpen[current] ? move(1) : setOpen(current, true);
  },
  ArrowLeft() {
    if (isBranch(current) && isOpen[current]) setOpen(current, false);
    else if (parents[current] >= 0) select(parents[current]);
  },
  Enter: toggle,
  " ": toggle,
};

tree.addEventListener("keydown", event => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key](event);
});
// A click that ends a drag selects text, and leaves the row as it is.
let pressedAt = 0;
tree.addEventListener("mousedown", event => {
  pressedAt = event.clientX;
  if (event.shiftKey) event.preventDefault();
});
tree.addEventListener("click", event => {
  const line = event.target.closest(".row");
  if (!line || Math.abs(event.clientX - pressedAt) > 4) return;
  current = Number(line.dataset.row);
  tree.focus();
  toggle(event);
});
tree.addEventListener("scroll", draw);
addEventListener("resize", draw);

element("open-all").addEventListener("click", () => {
  isOpen.fill(1);
  reveal(current);
});
element("close-all").addEventListener("click", () => {
  isOpen.fill(0);
  reveal(0);
});
element("find").addEventListener("keydown", event => {
  if (event.key !== "Enter") return;
  const text = event.target.value;
  element("status").textContent = text ? find(text, event.shiftKey) : summary;
});
// The page has its own search, because the browser would find only the rows in view.
addEventListener("keydown", event => {
  if (event.key !== "f" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  element("find").focus();
  element("find").select();
});

link();
openFirstLevels();
element("status").textContent = summary;
reveal(0);
tree.focus();
