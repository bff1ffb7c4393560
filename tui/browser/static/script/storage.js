// What a tab keeps over a reload. Where a browser refuses storage, it lasts as long as the page.

export const stored = { tab: Math.random().toString(36).slice(2), drafts: {} };
try {
  Object.assign(stored, JSON.parse(sessionStorage.getItem("parlour")));
} catch {}

export function store(changes) {
  Object.assign(stored, changes);
  try {
    sessionStorage.setItem("parlour", JSON.stringify(stored));
  } catch {}
}
