// Half-typed text. It is stored for one player in one room and, on a shared device, behind one curtain.

import { all, state } from "./page.js";
import { store, stored } from "./storage.js";

const draftKey = (field) => `${state.seat}/${state.curtain}/${field.dataset.draft}`;

function dropDrafts(unwanted) {
  store({ drafts: Object.fromEntries(Object.entries(stored.drafts).filter(([key]) => !unwanted(key))) });
}

export function saveDraft(field) {
  if (field.type === "password") return;
  field.draftKey = draftKey(field);
  store({ drafts: { ...stored.drafts, [field.draftKey]: field.value } });
}

export const dropDraft = (field) => dropDrafts((key) => key === field.draftKey);
export const dropAllDrafts = () => dropDrafts(() => true);

/** Once somebody has the device, what anyone else typed in secret goes for good. */
export function dropOthersDrafts() {
  dropDrafts((key) => {
    const [seat, curtain] = key.split("/");
    return curtain && ((state.seat && seat !== state.seat) || (state.curtain && curtain !== state.curtain));
  });
}

/** Fills each field that is new, or that now belongs to another player or room. */
export function restoreDrafts() {
  for (const field of all("[data-draft]")) {
    if (field.draftKey === draftKey(field)) continue;
    field.draftKey = draftKey(field);
    field.value = stored.drafts[field.draftKey] ?? field.defaultValue;
  }
}
