// All round the outline: the chosen row's facts, the warnings, the printed page, and the place that a reload keeps.

const CHAIN_ENDS = 20;
const LISTED_AT_FIRST = 3;
const LISTED_AT_ONCE = 100;
const PRINTED_ROWS = 20000;
const PRINTED_COLUMNS = 4;

function addLink(parent, row, text = names[row]) {
  add(parent, "button", text).addEventListener("click", () => {
    choose(row, true);
    tree.focus({ preventScroll: true });
  });
}

function describe(row) {
  const panel = byId("chosen");
  panel.replaceChildren();
  byId("summary").textContent = names[row];
  const leftOut = row in data.leftOut && `${number(data.leftOut[row])} cut from this page`;
  const facts = [ids && `id ${ids[row]}`, groupOf[row], `${counted(below[row], "row")} below`, leftOut];
  add(panel, "p", facts.filter(Boolean).join(" · "), "quiet");
  for (const column of columns) if (column.cells[row]) add(panel, "p", `${column.name}: ${cellOf(column, row)}`);
  const chain = [];
  for (let above = parents[row]; above >= 0; above = parents[above]) chain.push(above);
  const top = chain.at(-1) ?? row;
  const cutAbove = data.cutAbove[top] ?? 0;
  const isEndless = isOnLoop.has(top) || data.endless.includes(top);
  if (chain.length + cutAbove) {
    add(panel, "h2", isEndless ? "The way up, which never ends" : `${counted(chain.length + cutAbove, "step")} to the top`);
  }
  chain.forEach((above, i) => {
    if (i < CHAIN_ENDS || i >= chain.length - CHAIN_ENDS) addLink(panel, above, `↑ ${names[above]}`);
    else if (i === CHAIN_ENDS) addLink(panel, above, `… ${number(chain.length - 2 * CHAIN_ENDS)} more`);
  });
  if (cutAbove) add(panel, "p", `↑ ${number(cutAbove)} more, cut from this page`);
  if (top in loops) add(panel, "p", `This never ends. The loop is ${loops[top]}.`);
  if (isOutside.has(top)) add(panel, "p", `${names[top]} is an outside id: it has no row of its own.`);
  byId("scroller").scrollTop = 0;
  showIfMore();
}

function showIfMore() {
  const { scrollTop, clientHeight, scrollHeight } = byId("scroller");
  byId("more").hidden = scrollHeight <= clientHeight + 1;
  byId("more").style.visibility = scrollTop + clientHeight < scrollHeight - 2 ? "" : "hidden";
}

function addList(title, items, fill, atFirst = LISTED_AT_FIRST) {
  if (!items.length) return;
  add(byId("problems"), "h2", title);
  const list = add(byId("problems"), "ul");
  (function more(start, stop) {
    if (stop + 1 === items.length) stop++;
    for (const item of items.slice(start, stop)) fill(add(list, "li"), item);
    if (stop >= items.length) return;
    const last = add(list, "li");
    add(last, "button", `… ${number(items.length - stop)} more`).addEventListener("click", () => {
      last.remove();
      more(stop, stop + LISTED_AT_ONCE);
      list.children[stop].querySelector("button")?.focus();
      draw();
    });
  })(0, atFirst);
}

function preparePrint() {
  const paper = byId("printed");
  const rows = count <= PRINTED_ROWS ? [...names.keys()] : visible.slice(0, PRINTED_ROWS);
  paper.replaceChildren();
  if (rows.length < count) {
    add(paper, "p", `Printed: ${number(rows.length)} of ${counted(count, "row")}. Folded rows, and any past ${number(PRINTED_ROWS)}, are left out.`);
  }
  for (let first = 0; first < Math.max(columns.length, 1); first += PRINTED_COLUMNS) {
    const own = columns.slice(first, first + PRINTED_COLUMNS);
    const table = add(paper, "table");
    const head = add(add(table, "thead"), "tr");
    add(head, "th", data.heading);
    for (const column of own) addHeading(head, "th", column.name, classOf(column));
    const body = add(table, "tbody");
    for (const row of rows) {
      const line = add(body, "tr");
      const remarks = remarksOn(row).map(([text]) => ` (${text})`).join("");
      const level = levels[row] > 12 ? `L${levels[row]} ` : "";
      add(line, "td", level + names[row] + remarks).style.paddingLeft = `${0.4 + 0.7 * Math.min(levels[row], 12)}rem`;
      for (const column of own) add(line, "td", cellOf(column, row), classOf(column));
    }
  }
}

// A browser may refuse a file its storage, and then a reload starts afresh.
const placeKey = `rhograph ${location.pathname} ${count}`;

function keepPlace() {
  const kept = { chosen, open: isOpen.join(""), firstColumn, words: byId("search").value, place, scrollY };
  try {
    sessionStorage.setItem(placeKey, JSON.stringify(kept));
  } catch {}
}

function keptPlace() {
  try {
    return JSON.parse(sessionStorage.getItem(placeKey));
  } catch {
    return null;
  }
}

function start(kept) {
  if (kept) {
    isOpen.set(Array.from(kept.open, Number));
    firstColumn = kept.firstColumn;
    byId("search").value = kept.words;
  } else openTopLevels();
  listVisible();
  if (count) describe(0);
  fitWindow();
  if (kept && count) {
    if (kept.words) search(kept.place);
    choose(kept.chosen);
    scrollTo(0, kept.scrollY);
    draw();
  }
  if (window === top) tree.focus({ preventScroll: true }); // a notebook keeps its own focus
}

byId("totals").textContent = `${counted(count - isOutside.size, "row")}, ${counted(perLevel.length, "level")}`;
byId("cut").textContent = data.cut;
addList(counted(data.notes.length, "warning"), data.notes, (item, note) => item.append(note), Infinity);
addList(counted(Object.keys(loops).length, "loop"), Object.keys(loops), (item, row) => addLink(item, Number(row), loops[row]));
addList(counted(isOutside.size, "outside id"), data.outside, addLink);
byId("about").open = getComputedStyle(byId("panes")).display === "grid";
byId("about").hidden = tree.hidden = !count;
byId("about").addEventListener("toggle", showIfMore);
byId("scroller").addEventListener("scroll", showIfMore);
addEventListener("beforeprint", preparePrint);
matchMedia("print").addEventListener("change", (event) => (event.matches ? preparePrint() : byId("printed").replaceChildren()));
addEventListener("pagehide", keepPlace);
history.scrollRestoration = "manual";
start(keptPlace());
