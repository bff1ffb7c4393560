// Choices: selecting one, confirming it, and dragging along a scale.

import { announce, spokenText } from "./announcing.js";
import { dropDraft } from "./drafts.js";
import { all, one, state } from "./page.js";
import { isBusy, request } from "./socket.js";

/** The id of the choice that waits to be confirmed. */
let selected = null;

const confirmationOf = (id) => all("[data-confirms]").find((box) => box.dataset.confirms === id);
const focusConfirmation = () => confirmationOf(selected)?.querySelector("[data-sure]").focus();
export const hasSelection = () => selected !== null;

export function select(id = selected) {
  selected = confirmationOf(id) ? id : null;
  for (const element of all("[data-choice], [data-confirms]")) {
    element.toggleAttribute(
      "data-selected",
      (element.dataset.choice ?? element.dataset.confirms) === selected,
    );
  }
  for (const range of all("[data-choices]")) {
    const at = JSON.parse(range.dataset.choices).indexOf(selected);
    const track = range.parentElement;
    track.toggleAttribute("data-selected", at >= 0);
    track.style.setProperty("--n", at < 0 ? 5 : at);
    one(".knob", track).textContent = all(".notches span", track)[at]?.textContent ?? "?";
  }
}

/** A new page starts with nothing selected, unless the player has stepped back to an earlier choice. */
export const resetSelection = () => select(one("[data-earlier]")?.dataset.earlier ?? null);

export function cancelSelection() {
  const chosen = one("main button[data-selected], [data-choices]");
  select(null);
  chosen?.focus();
}

/** An edit that the player walks away from is forgotten, so that the card itself shows next time. */
export function sendFromPage(message, whenAnswered) {
  const edit = one("[data-edits]");
  request({ ...message, page: state.page }, () => {
    if (edit && !edit.isConnected) dropDraft(edit);
    whenAnswered();
  });
}

function choose(id, confirmed) {
  if (!confirmed && confirmationOf(id)) return select(id);
  sendFromPage({ kind: "choose", id }, () => selected === id && select(null));
}

export function pressChoice(button, byKeyboard) {
  const id = button.dataset.choice;
  choose(id, "sure" in button.dataset);
  if (byKeyboard) focusConfirmation();
  else if (selected === id && !isBusy()) announce(spokenText(confirmationOf(id)));
}

const selectOnScale = (range) => select(JSON.parse(range.dataset.choices)[range.value - range.min]);

/** Safari moves a slider only by its thumb, so the whole track is made to follow a finger. */
function dragOnScale(event) {
  const track = event.target.closest?.(".rating .track");
  if (!track || !event.buttons) return;
  const range = one("input", track);
  const { left, width } = track.getBoundingClientRect();
  const notches = range.max - range.min + 1;
  range.value = Number(range.min) + Math.floor(((event.clientX - left) / width) * notches);
  if (event.type === "pointerdown") track.setPointerCapture(event.pointerId);
  selectOnScale(range);
}

export function startChoosing() {
  for (const name of ["pointerdown", "pointermove"]) document.addEventListener(name, dragOnScale);
  document.addEventListener("input", ({ target }) => target.dataset.choices && selectOnScale(target));
  document.addEventListener("change", ({ target }) => target.matches("select") && choose(target.value));
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.repeat || !event.target.dataset.choices) return;
    event.preventDefault();
    selectOnScale(event.target);
    focusConfirmation();
  });
}
