// Keeps what matters in view. Only the browser knows how much room a text takes, so it is measured here.

import { all, byId, one, root, state } from "./page.js";

/** Each step is a class on the root, and adds to those before it. See styles/tight.css. */
const TIGHTER = ["tight", "tighter", "tightest", "board-last"];
/** What a player at the table must see without scrolling. */
const ESSENTIAL = `#lead .prompt, .question, .moment, .rating, .entry, .ladder .verdict, .spotlight,
  .slots:first-child .tally, .cards:not(.described), .cards li:nth-child(-n + 6), .answer.true,
  .answers:not(.many) button, #main:has(.question) .choices:not(.names), .awards li:first-child, .bars, .tiles,
  #main:not(:has(.invitation:not(.spare))) :is(.row > div, .outlook, .write-one),
  [data-choice="lift_curtain"], [data-choice="pass_to"], [data-choice="give_up"],
  #table:has(.tabs):not(:has(.guests)) .commands`;
/** Where a word is made smaller before it is broken across lines. */
const WHOLE_WORDS = ".card .title, .moment h2, .said bdi, .chip .name, .choice .label";
const SMALLEST_WORD_PX = 10;
let fittedTo = "";

function shrinkLongWords() {
  const texts = all(WHOLE_WORDS);
  for (const text of texts) Object.assign(text.style, { fontSize: "", overflowWrap: "normal" });
  for (const text of texts.filter((text) => text.scrollWidth > text.clientWidth)) {
    let size = Number.parseFloat(getComputedStyle(text).fontSize);
    while (text.scrollWidth > text.clientWidth && size > SMALLEST_WORD_PX) {
      size *= 0.94;
      text.style.fontSize = `${size}px`;
    }
    if (size <= SMALLEST_WORD_PX) text.style.overflowWrap = "anywhere";
  }
}

/** By layout, not by where an animation or the scroll has put it. */
const bottomOf = (element) => {
  let bottom = element.offsetHeight;
  for (let box = element; box; box = box.offsetParent) bottom += box.offsetTop;
  return bottom;
};

function essentialsFit() {
  const room = root.clientHeight - byId("foot").offsetHeight;
  return all(ESSENTIAL, byId("main")).every((element) => bottomOf(element) <= room);
}

/** Nobody can scroll a television, so its type shrinks until everything is in view. */
function fitSharedScreen() {
  for (let fit = 0.94; fit > 0.4 && byId("app").offsetHeight > innerHeight + 1; fit -= 0.06) {
    root.style.setProperty("--fit", fit);
    shrinkLongWords();
  }
}

/** Until `afresh`, a page only gets tighter, so that the cards don't jump about between votes. */
export function fitPage(afresh) {
  root.style.removeProperty("--fit");
  if (afresh) root.classList.remove(...TIGHTER);
  shrinkLongWords();
  if (state.view === "screen") fitSharedScreen();
  if (state.view === "page" && root.scrollHeight > root.clientHeight) root.classList.add("tight");
  for (const step of state.view === "table" ? TIGHTER : []) {
    if (root.classList.contains(step)) continue;
    if (essentialsFit()) break;
    root.classList.add(step);
    shrinkLongWords();
  }
  fittedTo = `${root.clientWidth} ${root.clientHeight}`;
}

export function startFitting() {
  addEventListener("resize", () => {
    // A keyboard that opens must not move the field that it was opened for.
    const byKeyboard = one("[data-draft]:focus") && fittedTo.startsWith(`${root.clientWidth} `);
    if (!byKeyboard && fittedTo !== `${root.clientWidth} ${root.clientHeight}`) fitPage(true);
  });
}
