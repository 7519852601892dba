// Shows the frames that the library computed. Nothing here knows any problem's rules.

const FLIGHT_MS = 650;
const REST_MS = 550;
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const viewport = new Viewport(byId("picture"));
const layouts = [...document.querySelectorAll("template")].map((template) => template.content.firstChild);
const slider = byId("slider");
const last = data.frames.length - 1;
let layout = null;
let svg = null;
let chosen = null;
let now = 0;
let timer = null;
let flight = null;

function add(parent, tag, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  element.textContent = text;
  return parent.appendChild(element);
}

const students = data.students.map((student, index) => {
  const row = add(byId("states"), "tr");
  add(row, "th", student.name).scope = "row";
  row.onclick = () => choose(index);
  return { row, cells: data.frames[0].cells[index].map(() => add(row, "td")) };
});

// A queue may wrap after each comma.
function fillCell(cell, text) {
  cell.replaceChildren(...text.split(/(?<=,)/).flatMap((part) => [part, document.createElement("wbr")]));
}

function fitWindow() {
  const scales = layouts.map((each) => viewport.scaleToFit(each.viewBox.baseVal));
  const best = layouts[scales.indexOf(Math.max(...scales))];
  if (best === layout) return viewport.pan(0, 0);
  layout = best;
  svg = document.importNode(layout, true);
  byId("picture").replaceChildren(svg);
  students.forEach((student, index) => {
    const mark = svg.querySelector(`[data-mark="${data.students[index].mark}"]`);
    mark.setAttribute("tabindex", "0");
    mark.setAttribute("role", "button");
    mark.onclick = () => choose(index);
    mark.onkeydown = (event) => event.key === "Enter" && choose(index);
    mark.addEventListener("keyup", (event) => event.key === "Tab" && viewport.reveal(mark));
    const badge = mark.querySelector(".badge");
    const result = Object.assign(mark.appendChild(badge.cloneNode()), { textContent: data.students[index].result });
    result.setAttribute("class", "result");
    Object.assign(student, { mark, badge });
  });
  viewport.open(svg, students.map(({ mark }) => mark));
  show(now);
  if (chosen !== null) choose(chosen);
}

function choose(wanted) {
  chosen = wanted;
  students.forEach(({ mark, row }, index) => {
    for (const element of [mark, row]) element.classList.toggle("chosen", index === chosen);
  });
  byId("story").replaceChildren();
  for (const line of data.students[chosen].story) add(byId("story"), "p", line);
  byId("story").scrollTop = 0;
  viewport.reveal(students[chosen].mark);
  students[chosen].row.scrollIntoView({ block: "nearest" });
}

function fly(moves) {
  const tokens = [];
  for (const [from, to, text] of moves) {
    const forward = data.next[from] === to;
    const edge = from !== to && svg.querySelector(`[data-from="${forward ? from : to}"]`);
    if (!edge) continue;
    const token = add(svg, "g");
    token.setAttribute("class", "token");
    const plate = add(token, "rect");
    const label = add(token, "text", text);
    label.setAttribute("y", 4);
    const height = text ? 18 : 13;
    const width = Math.max(height, label.getComputedTextLength() + 10);
    const shape = { x: -width / 2, y: -height / 2, width, height, rx: text ? 3 : height / 2 };
    for (const name in shape) plate.setAttribute(name, shape[name]);
    tokens.push({ token, edge, forward, length: edge.getTotalLength() });
  }
  const start = performance.now();
  (function move() {
    const share = (performance.now() - start) / FLIGHT_MS;
    if (share >= 1) return land();
    const eased = share * share * (3 - 2 * share);
    for (const { token, edge, forward, length } of tokens) {
      const point = edge.getPointAtLength(length * (forward ? eased : 1 - eased));
      token.setAttribute("transform", `translate(${point.x} ${point.y})`);
    }
    flight = requestAnimationFrame(move);
  })();
}

function land() {
  cancelAnimationFrame(flight);
  svg.querySelectorAll(".token").forEach((token) => token.remove());
}

function show(wanted) {
  const before = now;
  now = Math.max(0, Math.min(last, wanted));
  const frame = data.frames[now];
  slider.value = now;
  slider.setAttribute("aria-valuetext", frame.title);
  byId("time").textContent = frame.title + ".";
  byId("caption").textContent = frame.caption;
  byId("answer").textContent = now === last ? data.answer : "";
  document.body.classList.toggle("answered", now === last);
  byId("back").setAttribute("aria-disabled", now === 0);
  byId("step").setAttribute("aria-disabled", now === last);
  students.forEach(({ badge, cells }, index) => {
    badge.textContent = frame.badges[index];
    cells.forEach((cell, column) => fillCell(cell, frame.cells[index][column]));
  });
  land();
  if (now === before + 1 && !matchMedia("(prefers-reduced-motion: reduce)").matches) fly(frame.moves);
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function playOrPause() {
  if (timer !== null) return pause();
  const advance = () => {
    show(now === last ? 0 : now + 1);
    if (now === last) pause();
  };
  byId("play").textContent = "Pause";
  timer = setInterval(advance, FLIGHT_MS + REST_MS);
  advance();
}

function goTo(wanted) {
  pause();
  show(wanted);
}

byId("back").onclick = () => goTo(now - 1);
byId("step").onclick = () => goTo(now + 1);
byId("play").onclick = playOrPause;
slider.max = last;
slider.oninput = () => goTo(Number(slider.value));
byId("in").onclick = () => viewport.zoom(1.3);
byId("out").onclick = () => viewport.zoom(1 / 1.3);
byId("fit").onclick = () => viewport.fit();
document.onkeydown = (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const pan = { ArrowLeft: [-80, 0], ArrowRight: [80, 0], ArrowUp: [0, -80], ArrowDown: [0, 80] }[event.key];
  const wanted = { ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: last }[event.key];
  const button = { " ": "play", "+": "in", "=": "in", "-": "out", f: "fit", F: "fit", 0: "fit" }[event.key];
  if (pan && event.shiftKey) viewport.pan(...pan);
  else if (wanted !== undefined) goTo(wanted);
  else if (button) byId(button).onclick();
  else return;
  event.preventDefault();
};
document.onkeyup = (event) => event.key === " " && event.preventDefault(); // or it would press the focused button too

chosen = data.chosen;
fitWindow();
new ResizeObserver(fitWindow).observe(byId("picture"));
