// Shows the frames that the library computed. Nothing here knows any problem's rules.

const FLIGHT_MS = 650;
const REST_MS = 550;
const BESIDE_FROM = 900; // pixels
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const layouts = [...document.querySelectorAll("template")].map((template) => template.content.firstChild);
const picture = new Picture(byId("picture"), layouts, byId("beyond"));
const main = document.querySelector("main");
const slider = byId("slider");
const last = data.frames.length - 1;
let chosen = data.chosen;
let now = 0;
let timer = null;
let flight = null;

function add(parent, tag, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  element.textContent = text;
  return parent.appendChild(element);
}

const markAt = (number) => picture.svg.querySelector(`[data-mark="${number}"]`);

const students = data.students.map((student, index) => {
  const row = add(byId("states"), "tr");
  add(row, "th", student.name).scope = "row";
  row.addEventListener("click", () => choose(index));
  return { row, cells: data.frames[0].cells[index].map(() => add(row, "td")) };
});

// A queue may wrap after each comma.
function fillCell(cell, text) {
  cell.replaceChildren(...text.split(/(?<=,)/).flatMap((part) => [part, document.createElement("wbr")]));
}

// The story stands beside the picture, unless only the whole width lets all of that be seen.
function fitWindow() {
  let choice = null;
  for (const isBeside of innerWidth >= BESIDE_FROM ? [true, false] : [false]) {
    main.classList.toggle("beside", isBeside);
    if ((choice = picture.bestOnOneScreen())) break;
  }
  main.classList.toggle("tall", !choice);
  if (picture.show(choice ?? picture.bestToScroll())) prepareMarks();
}

function prepareMarks() {
  students.forEach((student, index) => {
    const mark = markAt(data.students[index].mark);
    mark.setAttribute("tabindex", "0");
    mark.setAttribute("role", "button");
    mark.addEventListener("click", () => choose(index));
    mark.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      choose(index, false);
    });
    Object.assign(student, { mark, badge: mark.querySelector(".badge") });
  });
  showChosen();
  show(now);
}

function showChosen() {
  if (chosen === null) return;
  students.forEach(({ mark, row }, index) => {
    for (const element of [mark, row]) element.classList.toggle("chosen", index === chosen);
  });
  byId("story").replaceChildren();
  for (const line of data.students[chosen].story) add(byId("story"), "p", line);
}

function choose(wanted, goesToStory = true) {
  chosen = wanted;
  showChosen();
  show(now);
  if (goesToStory) byId("story").scrollIntoView({ block: "nearest" });
}

// Marks where the chosen student's thing is, in a problem where each has one. Returns that mark's number.
function follow(frame) {
  picture.svg.querySelector(".mark.followed")?.classList.remove("followed");
  if (chosen === null || !frame.places.length) return null;
  const [{ name }, holder] = [data.students[chosen], frame.cells[chosen].at(-1)];
  byId("followed").textContent = `${name}'s ${data.followed} is with ${holder}, in the dashed green ring.`;
  markAt(frame.places[chosen])?.classList.add("followed");
  return frame.places[chosen];
}

function fly(moves, followedTo) {
  const tokens = [];
  for (const [from, to, text] of moves) {
    const forward = data.next[from] === to;
    const edge = from !== to && picture.svg.querySelector(`[data-from="${forward ? from : to}"]`);
    if (!edge) continue;
    const token = add(picture.svg, "g");
    token.setAttribute("class", to === followedTo ? "token followed" : "token");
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
  picture.svg.querySelectorAll(".token").forEach((token) => token.remove());
}

function show(wanted) {
  const before = now;
  now = Math.max(0, Math.min(last, wanted));
  const frame = data.frames[now];
  const isLast = now === last;
  slider.value = now;
  slider.setAttribute("aria-valuetext", frame.title);
  showWords();
  document.body.classList.toggle("answered", isLast);
  byId("back").setAttribute("aria-disabled", now === 0);
  byId("step").setAttribute("aria-disabled", isLast);
  students.forEach(({ badge, cells }, index) => {
    badge.textContent = isLast ? data.students[index].result : frame.badges[index];
    cells.forEach((cell, column) => fillCell(cell, frame.cells[index][column]));
  });
  land();
  const followedTo = follow(frame);
  if (now !== before) markAt(followedTo)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (now === before + 1 && !matchMedia("(prefers-reduced-motion: reduce)").matches) fly(frame.moves, followedTo);
}

function showWords() {
  const frame = data.frames[now];
  byId("time").textContent = frame.title + ".";
  byId("caption").textContent = frame.caption;
  byId("answer").textContent = now === last ? data.answer : "";
  byId("under-names").textContent = now === last ? data.underNamesAtLast : data.underNames;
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

// The handout's picture is the one that is largest on a sheet of paper.
function prepareHandout() {
  const scale = ({ viewBox: { baseVal } }) => Math.min(18 / baseVal.width, 13 / baseVal.height);
  const best = layouts.reduce((a, b) => (scale(b) > scale(a) ? b : a));
  byId("printed-picture").replaceChildren(document.importNode(best, true));
}

const actions = {
  back: () => goTo(now - 1),
  step: () => goTo(now + 1),
  play: playOrPause,
  in: () => picture.zoomTo(picture.scale * 1.3),
  out: () => picture.zoomTo(picture.scale / 1.3),
  fit: () => picture.fit(),
};
const keys = {
  ArrowLeft: actions.back,
  ArrowRight: actions.step,
  Home: () => goTo(0),
  End: () => goTo(last),
  " ": actions.play,
  "+": actions.in,
  "=": actions.in,
  "-": actions.out,
  f: actions.fit,
  F: actions.fit,
  0: actions.fit,
};
const pans = { ArrowLeft: [-80, 0], ArrowRight: [80, 0], ArrowUp: [0, -80], ArrowDown: [0, 80] };
for (const id in actions) byId(id).addEventListener("click", actions[id]);
slider.max = last;
slider.addEventListener("input", () => goTo(Number(slider.value)));
document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented) return;
  if (event.key === " " && event.target.closest("button")) return;
  if (event.shiftKey && event.key in pans) {
    picture.frame.scrollBy(pans[event.key][0], 0);
    scrollBy(0, pans[event.key][1]);
  } else if (event.key in keys) keys[event.key]();
  else return;
  event.preventDefault();
});
addEventListener("beforeprint", prepareHandout);
matchMedia("print").addEventListener("change", prepareHandout);

// A phone's height changes whenever its address bar slides away, so there only the width counts.
let fittedWidth = innerWidth;
addEventListener("resize", () => {
  if (innerWidth !== fittedWidth || !main.classList.contains("tall")) fitWindow();
  fittedWidth = innerWidth;
});
showWords();
fitWindow();
