// The document, and what the server has said about it as a whole.

export const root = document.documentElement;
export const byId = (id) => document.getElementById(id);
export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** `Tab._state_of`, in tab.py, has its fields. */
export const state = {};
