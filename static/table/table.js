// Keys, animation and reconnection for the table. It all works without this, one page at a time.

import { animate } from "./animation.js";
import "../core/keys.js";
import "../core/remembered.js";
import { reasonIn } from "../core/errors.js";

const table = document.getElementById("table");
const connection = document.getElementById("connection");
const narrator = document.getElementById("narrator");
const DOUBLE_PRESS_MILLISECONDS = 300;
const DOUBLE_CLICK_MILLISECONDS = 400; // the system may count much slower clicks as a run
const RETRY_MILLISECONDS = 2000;

let skip = () => {};
let lastPress = -Infinity;
let hadFocus = false;
let place;
let retry;
let pressed; // the last button, until the server has answered it

const refresh = () => htmx.ajax("GET", table.dataset.url, { source: table, target: table }).catch(() => {});

const version = () => table.querySelector("[name=version]").value;

// A mode or a guide has an id, and shows as pressed. A move or a deal raises the version.
const tookEffect = ({ id, version: before }) => (id ? document.getElementById(id).getAttribute("aria-pressed") === "true" : version() !== before);

// The panel scrolls on a wide screen, and the page on a narrow one.
function returnTo({ panel, page }) {
  table.querySelector(".coach").scrollTo(0, panel);
  scrollTo(0, page);
  // An answer that was asked for can bring more with it, higher up the panel.
  if (document.activeElement.matches(".coach h2")) document.activeElement.parentElement.scrollIntoView({ block: "nearest" });
}

// The second half of a double click or double tap could land on the next decision's button.
table.addEventListener("click", (event) => {
  if (event.target.closest(".felt")) skip();
  if (!event.target.closest(".actions > *")) return;
  if (event.timeStamp - lastPress < (event.detail > 1 ? DOUBLE_CLICK_MILLISECONDS : DOUBLE_PRESS_MILLISECONDS)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastPress = event.timeStamp;
  }
}, { capture: true });

table.addEventListener("submit", ({ submitter }) => {
  const label = submitter?.firstChild.textContent.trim();
  const busy = document.querySelector(".htmx-request"); // htmx drops a press while another is under way
  if (label && busy !== submitter.form) pressed = { id: submitter.id, label, version: version(), hasFailed: Boolean(busy) };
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
  for (const notice of document.querySelectorAll(".room > .notice.good")) notice.remove(); // it has been read, and takes room
  if (pressed?.hasFailed && !tookEffect(pressed)) report(`“${pressed.label}” did not go through. You can press it again.`, false);
  pressed = undefined;
  if (place) requestAnimationFrame(returnTo.bind(null, place));
  // On a phone on its side the buttons stay in view while the page scrolls, so new advice would be missed.
  else if (getComputedStyle(table.querySelector(".felt-frame")).position === "fixed") scrollTo(0, 0);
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
  if (pressed) pressed.hasFailed = true;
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
