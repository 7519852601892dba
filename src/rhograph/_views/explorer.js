// Rows come depth first, so a row's descendants are those up to its `end`. Names go in only as text.
"use strict";

const ROW_HEIGHT = 32;
const INDENT = 18;
const OPEN_AT_FIRST = 200; // rows
const CHAIN_ENDS = 20;
const LISTED_AT_ONCE = 100;
const byId = (id) => document.getElementById(id);
const { heading, names, ids, parents, below, columns, loops, outside, groups } = JSON.parse(byId("data").textContent);
const tree = byId("tree");
const count = names.length;
const number = (value) => value.toLocaleString("en");
const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

const levels = new Int32Array(count);
const ends = Int32Array.from(names, (_, row) => row + 1);
const groupOf = [];
for (let row = 0; row < count; row++) {
  levels[row] = parents[row] < 0 ? 0 : levels[parents[row]] + 1;
  groupOf[row] = groups[row] ?? groupOf[row - 1];
}
for (let row = count - 1; row >= 0; row--) {
  if (parents[row] >= 0) ends[parents[row]] = Math.max(ends[parents[row]], ends[row]);
}
const isOutside = new Set(outside);
const isOpen = new Uint8Array(count);
const hasChildren = (row) => ends[row] > row + 1;
let visible = [];
let chosen = 0;
let shownColumns = [];
let matches = [];
let haystack = null;

function add(parent, tag, text = "", className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className }));
}

function listVisible() {
  visible = [];
  for (let row = 0; row < count; row = isOpen[row] ? row + 1 : ends[row]) visible.push(row);
  byId("rows").style.height = `${visible.length * ROW_HEIGHT}px`;
}

function addCells(line, textOf) {
  for (const column of shownColumns) {
    add(line, "span", textOf(column), column.isNumeric ? "cell numeric" : "cell").style.width = `${column.width}px`;
  }
}

// Totals come last and matter most, so columns are dropped from the left. The chosen row shows them all.
function fitColumns() {
  let room = Math.min(tree.clientWidth * 0.55, tree.clientWidth - 260);
  shownColumns = [...columns].reverse().filter((column) => column.width <= room && (room -= column.width) >= 0).reverse();
  const line = byId("headings");
  line.replaceChildren();
  line.style.padding = `0 ${tree.offsetWidth - tree.clientWidth}px 0 0.8rem`;
  add(add(line, "span", "", "name"), "span", heading, "label");
  addCells(line, (column) => column.name);
}

function draw() {
  const first = Math.floor(tree.scrollTop / ROW_HEIGHT);
  const rows = visible.slice(first, first + Math.ceil(tree.clientHeight / ROW_HEIGHT) + 1);
  const nameWidth = shownColumns.reduce((left, column) => left - column.width, tree.clientWidth);
  const mostSteps = Math.max(4, Math.floor(((nameWidth - 200) * 0.5) / INDENT));
  // Far down a chain, indentation is counted back from the deepest row in view.
  const skipped = Math.max(0, Math.max(...rows.map((row) => levels[row])) - mostSteps);
  byId("rows").replaceChildren();
  rows.forEach((row, i) => {
    const line = add(byId("rows"), "div", "", "row");
    Object.assign(line, { id: `row-${row}`, role: "treeitem", ariaLevel: levels[row] + 1, ariaSelected: row === chosen });
    if (hasChildren(row)) line.ariaExpanded = Boolean(isOpen[row]);
    line.style.top = `${(first + i) * ROW_HEIGHT}px`;
    line.onclick = (event) => (row === chosen || event.target.className === "toggle" ? toggle(row) : choose(row));
    const name = add(line, "span", "", "name");
    add(name, "span", "", "indent").style.width = `${Math.max(0, levels[row] - skipped) * INDENT}px`;
    add(name, "span", hasChildren(row) ? (isOpen[row] ? "▾" : "▸") : "", "toggle").ariaHidden = true;
    add(name, "span", names[row], "label").title = names[row];
    if (below[row]) add(name, "span", number(below[row]), "count").title = "Rows below it";
    if (skipped && nameWidth > 400) add(name, "span", `level ${number(levels[row])}`, "quiet");
    if (row in loops) add(name, "span", "loop", "remark");
    if (isOutside.has(row)) add(name, "span", "outside", "remark");
    if (groupOf[row] !== undefined && !levels[row]) add(name, "span", groupOf[row], "remark group");
    addCells(line, (column) => column.cells[row]);
  });
  tree.setAttribute("aria-activedescendant", `row-${chosen}`);
}

function addLink(parent, row, text = names[row]) {
  add(parent, "button", text).onclick = () => {
    choose(row, true);
    tree.focus();
  };
}

function describe(row) {
  const panel = byId("chosen");
  panel.replaceChildren();
  panel.scrollTop = 0;
  add(panel, "h2", names[row]);
  const facts = [ids && `id ${ids[row]}`, groupOf[row], `${counted(below[row], "row")} below`];
  add(panel, "p", facts.filter(Boolean).join(" · "), "quiet");
  for (const column of columns) if (column.cells[row]) add(panel, "p", `${column.name}: ${column.cells[row]}`);
  const chain = [];
  for (let above = parents[row]; above >= 0; above = parents[above]) chain.push(above);
  if (chain.length) add(panel, "h3", `${counted(chain.length, "step")} to the top`);
  const folded = chain.length - 2 * CHAIN_ENDS;
  chain.forEach((above, i) => {
    if (i < CHAIN_ENDS || i >= chain.length - CHAIN_ENDS) addLink(panel, above, `↑ ${names[above]}`);
    else if (i === CHAIN_ENDS) addLink(panel, above, `… ${number(folded)} more`);
  });
  const top = chain.at(-1) ?? row;
  if (top in loops) add(panel, "p", `This never ends. The loop is ${loops[top]}.`);
  if (isOutside.has(top)) add(panel, "p", `${names[top]} is an outside id: it has no row of its own.`);
}

function choose(row, isJump = false) {
  if (row === undefined || row < 0) return;
  chosen = row;
  if (!visible.includes(row)) {
    for (let above = parents[row]; above >= 0; above = parents[above]) isOpen[above] = 1;
    listVisible();
  }
  const top = visible.indexOf(row) * ROW_HEIGHT;
  const nearest = Math.min(top, Math.max(tree.scrollTop, top + ROW_HEIGHT - tree.clientHeight));
  if (nearest !== tree.scrollTop) tree.scrollTop = isJump ? top - tree.clientHeight / 2 : nearest;
  describe(row);
  draw();
}

function toggle(row) {
  isOpen[row] ^= 1;
  listVisible();
  choose(row);
}

function foldAll(open) {
  isOpen.fill(open);
  listVisible();
  let row = chosen;
  while (!open && parents[row] >= 0) row = parents[row];
  if (count) choose(row, true);
}

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function search() {
  const wanted = plain(byId("search").value.trim());
  haystack ??= names.map((name, row) => `\n${plain(name)}\n${ids ? plain(ids[row]) : ""}\n`);
  matches = [];
  if (wanted) haystack.forEach((text, row) => text.includes(wanted) && matches.push(row));
  byId("found").textContent = wanted && "Not found";
  showMatch(Math.max(0, matches.findIndex((row) => haystack[row].includes(`\n${wanted}\n`))));
}

function showMatch(place) {
  if (!matches.length) return;
  place = (place + matches.length) % matches.length;
  byId("found").textContent = `${number(place + 1)} of ${number(matches.length)}`;
  choose(matches[place], true);
}

function listProblems(noun, rows, textOf) {
  if (!rows.length) return;
  add(byId("problems"), "h2", counted(rows.length, noun));
  const list = add(byId("problems"), "div");
  (function more(first) {
    for (const row of rows.slice(first, first + LISTED_AT_ONCE)) addLink(list, row, textOf(row));
    const left = rows.length - first - LISTED_AT_ONCE;
    if (left <= 0) return;
    add(list, "button", `… ${number(left)} more`).onclick = (event) => {
      event.target.remove();
      more(first + LISTED_AT_ONCE);
    };
  })(0);
}

tree.onscroll = draw;
tree.onkeydown = (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || !count) return;
  const place = visible.indexOf(chosen);
  const page = Math.floor(tree.clientHeight / ROW_HEIGHT) - 1;
  const move = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -count, End: count }[event.key];
  const isUnfolded = hasChildren(chosen) && isOpen[chosen];
  if (move !== undefined) choose(visible[Math.max(0, Math.min(visible.length - 1, place + move))]);
  else if (event.key === "ArrowRight") isUnfolded ? choose(chosen + 1) : toggle(chosen);
  else if (event.key === "ArrowLeft") isUnfolded ? toggle(chosen) : choose(parents[chosen]);
  else if (event.key === "Enter" || event.key === " ") toggle(chosen);
  else return;
  event.preventDefault();
};
document.onkeydown = (event) => {
  if (event.key !== "/" || event.target === byId("search")) return;
  event.preventDefault();
  byId("search").select();
};
byId("search").oninput = search;
byId("search").onkeydown = (event) => {
  if (event.key === "Enter") showMatch(event.shiftKey ? Math.max(matches.indexOf(chosen), 0) - 1 : matches.indexOf(chosen) + 1);
  if (event.key === "Escape" || event.key === "ArrowDown") tree.focus();
};
byId("next").onclick = () => showMatch(matches.indexOf(chosen) + 1);
byId("unfold").onclick = () => foldAll(1);
byId("fold").onclick = () => foldAll(0);

for (const column of columns) {
  const longest = column.cells.reduce((most, cell) => Math.max(most, cell.length), column.name.length);
  column.width = 22 + 9.6 * (column.isNumeric ? longest : Math.min(longest, 24));
}
const perLevel = [];
for (const level of levels) perLevel[level] = (perLevel[level] ?? 0) + 1;
let shownLevels = 0;
for (let rows = 0; (rows += perLevel[shownLevels]) <= OPEN_AT_FIRST; ) shownLevels++;
levels.forEach((level, row) => (isOpen[row] = level < shownLevels - 1 || (level === 0 && perLevel[0] <= 3)));
listProblems("loop", Object.keys(loops).map(Number), (row) => loops[row]);
listProblems("outside id", outside, (row) => names[row]);
byId("problems").hidden = !byId("problems").children.length;
byId("totals").textContent = `${counted(count - outside.length, "row")}, ${counted(perLevel.length, "level")}`;
listVisible();
new ResizeObserver(() => {
  fitColumns();
  draw();
}).observe(tree);
fitColumns();
if (count) choose(0);
tree.focus();
