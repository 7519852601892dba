// Finds rows by any words that are shown for them, in any order, and with or without accents.

// Letters that Unicode does not take apart into a plain one and a mark.
const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th", ς: "σ" };
let haystack = null;
let matches = [];
let place = 0;

function plain(text) {
  if (/^[ -_a-~\n]*$/.test(text)) return text.toLowerCase();
  const bare = text.replace(/[’‘ʼ`´]/g, "'").normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return bare.replace(/[^ -~]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

function search(start) {
  const wanted = plain(byId("search").value.trim());
  const words = wanted.split(/[\s,]+/).filter(Boolean);
  haystack ??= names.map((name, row) => {
    const parts = [name, ids?.[row], !levels[row] && groupOf[row], ...columns.map((column) => column.cells[row])];
    return plain(`\n${parts.filter(Boolean).join("\n")}\n`);
  });
  matches = [];
  if (words.length) haystack.forEach((text, row) => words.every((word) => text.includes(word)) && matches.push(row));
  byId("found").textContent = wanted && "Not found";
  const exact = matches.findIndex((row) => haystack[row].includes(`\n${wanted}\n`));
  const byName = () => matches.findIndex((row) => words.every((word) => plain(names[row]).includes(word)));
  showMatch(start ?? Math.max(0, exact < 0 ? byName() : exact));
}

function showMatch(wanted) {
  if (!matches.length) return;
  place = (wanted + matches.length) % matches.length;
  byId("found").textContent = `${number(place + 1)} of ${number(matches.length)}`;
  choose(matches[place], true);
}

// From the chosen row if that is a match, and else from the last match shown.
function nextMatch(step) {
  showMatch((matches.includes(chosen) ? matches.indexOf(chosen) : place) + step);
}

byId("search").addEventListener("input", () => search());
byId("search").addEventListener("keydown", (event) => {
  if (event.key === "Enter") nextMatch(event.shiftKey ? -1 : 1);
  if (event.key === "Escape" || event.key === "ArrowDown") {
    event.preventDefault();
    tree.focus({ preventScroll: true });
  }
});
byId("next").addEventListener("click", () => nextMatch(1));
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === byId("search") || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  byId("search").focus({ preventScroll: true });
  byId("search").select();
});
