const list = document.querySelector("main");
const controls = document.querySelector("#controls");
const dialog = document.querySelector("dialog");
const codeBox = dialog.querySelector("textarea");

const levels = [...list.children].map((card, index) => ({
  card,
  index,
  ...card.dataset,
  title: card.querySelector("h2").textContent,
  words: [...card.querySelectorAll("h2, p"), { textContent: card.dataset.outline }]
    .map((part) => part.textContent.toLowerCase())
    .join(" "),
}));
const levelOf = new Map(levels.map((level) => [level.card, level]));

const collator = new Intl.Collator(undefined, { numeric: true });
const orders = {
  file: (a, b) => a.index - b.index,
  title: (a, b) => collator.compare(a.title, b.title),
  largest: (a, b) => b.hexes - a.hexes,
  smallest: (a, b) => a.hexes - b.hexes,
  kingdoms: (a, b) => b.kingdoms - a.kingdoms,
  problems: (a, b) => b.problems - a.problems,
};

let codes;
function codeOf(level) {
  codes ??= JSON.parse(document.querySelector("#codes").textContent);
  return codes[level.index];
}

/** Show the cards that match the controls, in the order chosen. */
function update() {
  const { search, order, format, unique } = controls.elements;
  const terms = search.value.toLowerCase().split(/\s+/);
  const outlines = new Set();
  let shown = 0;
  levels.sort((a, b) => orders[order.value](a, b) || a.index - b.index);
  let next = list.firstElementChild;
  for (const level of levels) {
    const matches =
      terms.every((term) => level.words.includes(term)) &&
      (!format.value || level.format === format.value) &&
      !(unique.checked && outlines.has(level.outline));
    level.card.hidden = !matches;
    if (level.card === next) next = next.nextElementSibling;
    else next.before(level.card);
    if (matches) {
      outlines.add(level.outline);
      shown += 1;
    }
  }
  const total = `${levels.length.toLocaleString("en")} level${levels.length === 1 ? "" : "s"}`;
  document.querySelector("#count").textContent =
    shown === levels.length ? total : `${shown.toLocaleString("en")} of ${total}`;
  document.querySelector("#nothing").hidden = shown > 0;
}

function searchFor(text) {
  dialog.close();
  controls.elements.search.value = text;
  controls.elements.format.value = "";
  controls.elements.unique.checked = false;
  update();
  scrollTo(0, 0);
}

/** Open a larger copy of a card, with the sides of its hexes, its details and its code. */
function enlarge(level) {
  const card = level.card.cloneNode(true);
  for (const colour of card.querySelectorAll(".land path")) {
    const sides = colour.cloneNode();
    sides.classList.add("sides");
    colour.after(sides);
  }
  card.querySelector(".picture").disabled = true;
  levelOf.set(card, level);
  document.querySelector("#enlarged").replaceChildren(card);
  codeBox.value = codeOf(level);
  dialog.showModal();
  dialog.scrollTop = 0;
}

async function copy(level, button) {
  try {
    await navigator.clipboard.writeText(codeOf(level));
  } catch {
    // A page that is served over plain HTTP has no clipboard, so offer the code to be copied by hand.
    if (!dialog.open) enlarge(level);
    codeBox.focus();
    codeBox.select();
    return;
  }
  button.textContent = "Copied";
  button.classList.add("done");
  setTimeout(() => {
    button.textContent = "Copy code";
    button.classList.remove("done");
  }, 1500);
}

document.addEventListener("click", ({ target }) => {
  if (target === dialog) dialog.close();
  const button = target.closest(".card button");
  const level = button && levelOf.get(button.closest(".card"));
  if (!level) return;
  if (button.matches(".picture")) enlarge(level);
  else if (button.matches(".copy")) copy(level, button);
  else searchFor(button.matches(".copies") ? level.outline : button.textContent);
});
controls.addEventListener("input", () => {
  update();
  scrollTo(0, 0);
});
controls.addEventListener("submit", (event) => event.preventDefault());
// The reader may have typed while the page loaded, and a browser restores the controls on Back.
addEventListener("pageshow", update);
