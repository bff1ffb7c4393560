// The motion that a stylesheet can't do by itself.

import { all, byId } from "./page.js";
import { lessMotion } from "./theme.js";

export function playEffectsOf(added) {
  for (const element of lessMotion() ? [] : added) {
    if ("confetti" in element.dataset) throwConfetti();
    if (element.dataset.count) countUp(element);
  }
}

function throwConfetti() {
  for (let at = 0; at < 60; at++) {
    const piece = document.createElement("i");
    piece.className = `c${at % 10}`;
    for (const name of ["x", "late", "spin"]) piece.style.setProperty(`--${name}`, Math.random());
    byId("confetti").append(piece);
    setTimeout(() => piece.remove(), 4500);
  }
}

function countUp(element) {
  const began = performance.now();
  const step = () => {
    const done = Math.min(1, (performance.now() - began) / 1400);
    element.textContent = Math.round(done * element.dataset.count);
    if (done < 1) requestAnimationFrame(step);
  };
  step();
}

/** The whole table is sent one drawing of the board, so each page picks out its own pawn. */
export function updatePawns() {
  const own = all(".seat.you").map((seat) => seat.dataset.key);
  for (const pawn of all(".pawn")) {
    pawn.classList.toggle("own", own.includes(pawn.dataset.key));
    const squares = Math.abs(pawn.dataset.square - pawn.lastSquare);
    pawn.lastSquare = pawn.dataset.square;
    if (squares && !lessMotion()) hop(pawn, squares);
  }
}

/** The stylesheet slides a pawn. This gives it a hop for each square on the way. */
function hop(pawn, squares) {
  const duration = Math.min(260, 1300 / squares);
  pawn.style.setProperty("--walk", `${duration * squares}ms`);
  pawn.firstChild.animate({ translate: ["0 0", "0 -45%", "0 0"] }, { duration, iterations: squares });
}
