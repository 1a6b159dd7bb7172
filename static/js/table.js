// Keys, animation and reconnection for the table. It all works without this, one page at a time.

import { animate } from "./animation.js";
import "./keys.js";
import "./remembered.js";
import { reasonIn } from "./errors.js";

const table = document.getElementById("table");
const connection = document.getElementById("connection");
const narrator = document.getElementById("narrator");
const DOUBLE_PRESS_MILLISECONDS = 300;
const RETRY_MILLISECONDS = 2000;

let skip = () => {};
let lastPress = -Infinity;
let hadFocus = false;
let place;
let retry;

const refresh = () => htmx.ajax("GET", table.dataset.url, { source: table, target: table }).catch(() => {});

// The panel scrolls on a wide screen, and the page on a narrow one.
function returnTo({ panel, page }) {
  table.querySelector(".coach").scrollTo(0, panel);
  scrollTo(0, page);
}

// The second half of a double click or double tap could land on the next decision's button.
table.addEventListener("click", (event) => {
  if (event.target.closest(".felt")) skip();
  if (!event.target.closest(".actions > *")) return;
  if (event.detail > 1 || event.timeStamp - lastPress < DOUBLE_PRESS_MILLISECONDS) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastPress = event.timeStamp;
  }
}, { capture: true });

addEventListener("keydown", (event) => event.key === "Escape" && skip());

table.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap) return;
  hadFocus = Boolean(document.activeElement.closest(".actions"));
  // A new decision is read from the top, but a click inside the panel must not lose the place.
  const coach = detail.requestConfig.elt.closest(".coach");
  place = coach && { panel: coach.scrollTop, page: scrollY };
  skip();
});

table.addEventListener("htmx:afterSwap", () => {
  clearTimeout(retry);
  connection.hidden = true;
  if (place) requestAnimationFrame(returnTo.bind(null, place));
  const frames = JSON.parse(document.getElementById("script").textContent);
  skip = animate(table.querySelector(".stage"), frames, () => {
    const grade = table.querySelector(".last-grade summary")?.textContent;
    const prompt = table.querySelector(".move") ? "Your turn." : "";
    const advice = table.querySelector(".advice")?.textContent;
    narrator.textContent = [grade, ...frames.map((frame) => frame.narration), prompt, advice].join(" ");
    if (hadFocus) table.querySelector(".actions").focus({ preventScroll: true });
  });
});

function report(message, willRetry) {
  connection.textContent = message;
  connection.hidden = false;
  clearTimeout(retry);
  if (willRetry) retry = setTimeout(refresh, RETRY_MILLISECONDS);
}

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  table.addEventListener(failure, () => report("The connection is lost. Your hand is safe. Trying again…", true));
}
table.addEventListener("htmx:responseError", ({ detail }) => {
  if (detail.xhr.status === 404) report("This session is no longer here.", false);
  else report(`${reasonIn(detail.xhr.response)} Trying again…`, true);
});

// Back can restore a page from memory, however old it is.
addEventListener("pageshow", (event) => event.persisted && refresh());
