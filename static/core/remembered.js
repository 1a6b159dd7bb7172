// A part of the coach's panel that was opened stays open, from hand to hand and from page to page.

const KEY = "opened";
const opened = new Set();
try {
  for (const name of localStorage.getItem(KEY)?.split(" ") ?? []) opened.add(name);
} catch {
  // Storage is switched off, so the choice lasts for this page only.
}

function reopen() {
  for (const details of document.querySelectorAll("details[data-remember]")) {
    details.open = opened.has(details.dataset.remember);
  }
}

document.addEventListener("toggle", ({ target }) => {
  if (!target.dataset.remember || !target.isConnected) return;
  if (target.open) opened.add(target.dataset.remember);
  else opened.delete(target.dataset.remember);
  try {
    localStorage.setItem(KEY, [...opened].join(" "));
  } catch {
    // As above.
  }
}, { capture: true });

document.addEventListener("htmx:afterSwap", reopen);
reopen();
