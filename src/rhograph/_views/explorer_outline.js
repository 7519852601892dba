// The outline on the screen. Only the rows near the window are drawn, and the page itself scrolls.

const OPEN_AT_FIRST = 200; // rows; so many are also drawn all at once
const SPARE_ROWS = 6;
const TALLEST_PAGE = 17e6; // pixels, in Firefox
const tree = byId("tree");
const isOpen = new Uint8Array(count);
let visible = [];
let deepest = 0;
let chosen = 0;
let firstColumn = 0;
let shownColumns = [];
let rem = 16;
let rowHeight = 32;

function listVisible() {
  visible = [];
  deepest = 0;
  for (let row = 0; row < count; row = isOpen[row] ? row + 1 : ends[row]) {
    visible.push(row);
    deepest = Math.max(deepest, levels[row]);
  }
  tree.style.height = `${visible.length * rowHeight}px`;
}

function openTopLevels() {
  let shownLevels = 0;
  for (let rows = 0; (rows += perLevel[shownLevels]) <= OPEN_AT_FIRST; ) shownLevels++;
  for (let row = 0; row < count; row++) isOpen[row] = levels[row] < shownLevels - 1 || (!levels[row] && perLevel[0] <= 3);
}

const roomForColumns = () => tree.clientWidth - Math.min(tree.clientWidth * 0.6, 20 * rem);

function widthOf(column) {
  const heading = Math.min(Math.max(...column.name.split(/(?<=[_ ])/).map((part) => part.length)), 14);
  const cells = inThousands(column, column.longest).length;
  const width = rem * (1.1 + Math.max(0.62 * heading, 0.66 * (column.isNumeric ? cells : Math.min(cells, 22))));
  return Math.min(width, column.isNumeric ? tree.clientWidth * 0.6 : roomForColumns());
}

// How many of these fit, and at least one.
function fitting(candidates) {
  let room = roomForColumns();
  const tooMany = candidates.findIndex((column) => (room -= widthOf(column)) < 0);
  return tooMany < 0 ? candidates.length : Math.max(tooMany, 1);
}

function fitWindow() {
  rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  rowHeight = Math.floor(Math.min(2 * rem, TALLEST_PAGE / count));
  tree.style.height = `${visible.length * rowHeight}px`;
  firstColumn = Math.max(0, Math.min(firstColumn, columns.length - fitting([...columns].reverse())));
  shownColumns = columns.slice(firstColumn, firstColumn + fitting(columns.slice(firstColumn)));
  const lastColumn = firstColumn + shownColumns.length;
  const which = shownColumns.length > 1 ? `Columns ${firstColumn + 1} to ${lastColumn}` : `Column ${lastColumn}`;
  byId("pager").hidden = shownColumns.length === columns.length;
  byId("columns").textContent = `${which} of ${columns.length}`;
  byId("earlier").ariaDisabled = firstColumn === 0;
  byId("later").ariaDisabled = lastColumn === columns.length;
  byId("headings").replaceChildren();
  addHeading(add(byId("headings"), "span", "", "name"), "span", data.heading, "label");
  for (const column of shownColumns) {
    column.width = widthOf(column);
    addHeading(byId("headings"), "span", column.name, classOf(column)).style.width = `${column.width}px`;
  }
  draw();
}

const classOf = (column) => (column.isNumeric ? "cell numeric" : "cell");

function turnColumns(isForward) {
  firstColumn += isForward ? shownColumns.length : -fitting(columns.slice(0, firstColumn).reverse());
  fitWindow();
}

function draw() {
  const isShort = visible.length <= OPEN_AT_FIRST;
  const top = Math.floor(-tree.getBoundingClientRect().top / rowHeight);
  const first = isShort ? 0 : Math.max(0, top - SPARE_ROWS);
  const rows = visible.slice(first, isShort ? undefined : first + Math.ceil(innerHeight / rowHeight) + 2 * SPARE_ROWS);
  // The steps narrow until the deepest row fits. Far down a chain they count from the top row drawn, and each row
  // gives its level.
  const room = 0.3 * shownColumns.reduce((left, column) => left - column.width, tree.clientWidth);
  const step = Math.max(5, Math.min(1.15 * rem, Math.floor(room / deepest)));
  const isTooDeep = step * deepest > room;
  const skipped = isTooDeep ? Math.min(...rows.map((row) => levels[row])) : 0;
  tree.style.setProperty("--step", `${step}px`);
  tree.replaceChildren();
  rows.forEach((row, i) => {
    const line = add(tree, "div", "", "row");
    Object.assign(line, { id: `row-${row}`, role: "treeitem", ariaLevel: levels[row] + 1, ariaSelected: row === chosen });
    if (hasChildren(row)) line.ariaExpanded = Boolean(isOpen[row]);
    Object.assign(line.style, { top: `${(first + i) * rowHeight}px`, height: `${rowHeight}px` });
    const name = add(line, "span", "", "name");
    add(name, "span", "", "indent").style.width = `${Math.min((levels[row] - skipped) * step, room)}px`;
    add(name, "span", hasChildren(row) ? (isOpen[row] ? "▾" : "▸") : "", "toggle").ariaHidden = true;
    if (isTooDeep) add(name, "span", `L${levels[row]}`, "count").title = `Level ${number(levels[row])}`;
    add(name, "span", names[row], "label").title = names[row];
    if (below[row]) add(name, "span", number(below[row]), "count").title = "Rows below it";
    for (const [text, className] of remarksOn(row)) add(name, "span", text, className);
    for (const column of shownColumns) add(line, "span", cellOf(column, row), classOf(column)).style.width = `${column.width}px`;
  });
  if (rows.includes(chosen)) tree.setAttribute("aria-activedescendant", `row-${chosen}`);
  else tree.removeAttribute("aria-activedescendant");
}

// The part of the window that neither the bar nor the drawer covers.
function clearView() {
  const isDrawer = getComputedStyle(byId("panes")).display !== "grid";
  return { top: byId("bar").offsetHeight, bottom: innerHeight - (isDrawer ? byId("about").offsetHeight : 0) };
}

function choose(row, isJump = false) {
  if (row === undefined || row < 0) return;
  chosen = row;
  if (!visible.includes(row)) {
    for (let above = parents[row]; above >= 0; above = parents[above]) isOpen[above] = 1;
    listVisible();
  }
  describe(row);
  const view = clearView();
  const top = tree.getBoundingClientRect().top + visible.indexOf(row) * rowHeight;
  const nearest = Math.max(view.top, Math.min(top, view.bottom - rowHeight));
  if (nearest !== top) scrollBy(0, top - (isJump ? (view.top + view.bottom - rowHeight) / 2 : nearest));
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

tree.addEventListener("click", (event) => {
  const line = event.target.closest(".row");
  if (!line) return;
  const row = Number(line.id.slice("row-".length));
  if (event.detail === (event.target.className === "toggle" ? 1 : 2)) toggle(row);
  else choose(row);
});
tree.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || !count) return;
  const [place, view] = [visible.indexOf(chosen), clearView()];
  const page = Math.max(1, Math.floor((view.bottom - view.top) / rowHeight) - 1);
  const move = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -count, End: count }[event.key];
  const isUnfolded = hasChildren(chosen) && isOpen[chosen];
  if (move !== undefined) choose(visible[Math.max(0, Math.min(visible.length - 1, place + move))]);
  else if (event.key === "ArrowRight") isUnfolded ? choose(chosen + 1) : toggle(chosen);
  else if (event.key === "ArrowLeft") isUnfolded ? toggle(chosen) : choose(parents[chosen]);
  else if (event.key === "Enter" || event.key === " ") toggle(chosen);
  else return;
  event.preventDefault();
});
byId("unfold").addEventListener("click", () => foldAll(1));
byId("fold").addEventListener("click", () => foldAll(0));
byId("earlier").addEventListener("click", () => turnColumns(false));
byId("later").addEventListener("click", () => turnColumns(true));
addEventListener("scroll", () => visible.length > OPEN_AT_FIRST && draw());
addEventListener("resize", fitWindow);
