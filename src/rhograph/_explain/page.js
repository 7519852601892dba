// Shows the frames that the library computed. Nothing here knows any problem's rules.
"use strict";

const FLIGHT_MS = 650;
const REST_MS = 550;
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const svg = document.querySelector("#picture svg");
const slider = byId("slider");
const last = data.frames.length - 1;
let now = 0;
let timer = null;
let flight = null;

function add(parent, tag, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  element.textContent = text;
  return parent.appendChild(element);
}

const students = data.students.map((student, index) => {
  const mark = svg.querySelector(`[data-mark="${student.mark}"]`);
  const row = add(byId("states"), "tr");
  add(row, "th", student.name).scope = "row";
  const cells = data.frames[0].cells[index].map(() => add(row, "td"));
  mark.setAttribute("tabindex", "0");
  mark.setAttribute("role", "button");
  mark.onclick = row.onclick = () => choose(index);
  mark.onkeydown = (event) => event.key === "Enter" && choose(index);
  return { mark, row, cells, badge: mark.querySelector(".badge") };
});

function choose(chosen) {
  students.forEach(({ mark, row }, index) => {
    for (const element of [mark, row]) element.classList.toggle("chosen", index === chosen);
  });
  byId("story").replaceChildren();
  for (const line of data.students[chosen].story) add(byId("story"), "p", line);
  byId("story").parentNode.scrollTop = 0;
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
  byId("back").setAttribute("aria-disabled", now === 0);
  byId("step").setAttribute("aria-disabled", now === last);
  students.forEach(({ badge, cells }, index) => {
    badge.textContent = frame.badges[index];
    cells.forEach((cell, column) => (cell.textContent = frame.cells[index][column]));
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
document.onkeydown = (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const wanted = { ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: last }[event.key];
  if (wanted !== undefined) goTo(wanted);
  else if (event.key === " " && event.target.tagName !== "BUTTON") playOrPause();
  else return;
  event.preventDefault();
};

// Fit the picture to its frame, but scroll before its text gets too small to read.
const { width, height } = svg.viewBox.baseVal;
Object.assign(svg.style, {
  minWidth: `${width * 0.55}px`,
  minHeight: `${height * 0.55}px`,
  maxWidth: `${width * 1.8}px`,
  maxHeight: `${height * 1.8}px`,
});
show(0);
if (data.chosen !== null) {
  choose(data.chosen);
  students[data.chosen].mark.scrollIntoView({ block: "nearest", inline: "nearest" });
}
