// The board goes from address to address with no page load. It all works without this, a page at a time.

import "../coach/range-painter.js";
import "../core/copy.js";
import "../core/keys.js";
import "../core/remembered.js";
import "./way-back.js";
import { readyToDeal } from "../coach/card-picker.js";
import { reasonIn } from "../core/errors.js";
import { arrowKeys } from "../core/grid-keys.js";

const frame = document.getElementById("in-place");
const connection = document.getElementById("connection");
const RETRY_MILLISECONDS = 3000;
const READABLE_PIXELS = 220;

let request; // the one under way
let waiting = []; // presses that came meanwhile, each a control's id or a number of steps
let retry;
let shown = location.search;

const board = () => frame.firstElementChild;
const isHere = (url) => url.origin === location.origin && url.pathname === new URL(board().dataset.address, location).pathname;

/** `history` is "push", "replace" or "keep". A `part` is the only thing that is drawn again. A `form` is posted. */
function go(url, { history = "push", part, form } = {}) {
  clearTimeout(retry);
  if (request) htmx.trigger(frame, "htmx:abort");
  const focused = document.activeElement;
  request = { url, history, part, form, focused: frame.contains(focused) && focused, tool: frame.querySelector("[id^=open-][aria-current]")?.id };
  frame.setAttribute("aria-busy", !part);
  const where = part ? { target: part, select: part, swap: "outerHTML" } : { target: frame, select: "#in-place > *", swap: "innerHTML" };
  htmx.ajax(form ? "POST" : "GET", url.pathname + url.search, { source: frame, values: form && new FormData(form), ...where }).then(() => connection.hidden && catchUp(), () => {});
}

function goToStep(by) {
  const { step, last, firstStep } = board().dataset;
  const wanted = by.reduce((at, more) => Math.min(Math.max(at + more, 0), Number(last)), Number(step));
  if (wanted !== Number(step)) go(new URL(firstStep.replace(/\bstep=0\b/, `step=${wanted}`), location), { history: "replace" });
}

/** Steps that have piled up are taken in one request. */
function catchUp() {
  while (waiting.length && !request) {
    const firstMove = waiting.findIndex((each) => typeof each === "string");
    if (firstMove === 0) document.getElementById(waiting.shift())?.click();
    else goToStep(waiting.splice(0, firstMove < 0 ? waiting.length : firstMove));
  }
  const more = request ? null : frame.querySelector("[data-goes-on]");
  const goOn = () => go(new URL(more.href), { history: "keep", part: "#study" });
  if (more?.dataset.goesOn) retry = setTimeout(goOn, Number(more.dataset.goesOn)); // the milliseconds to wait
  else if (more) goOn();
}

frame.addEventListener("click", (event) => {
  const control = event.target.closest("a, button");
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const isBusy = request && !request.part;
  if (control.dataset.by) {
    event.preventDefault();
    if (isBusy) waiting.push(Number(control.dataset.by));
    else goToStep([Number(control.dataset.by)]);
  } else if (control.matches(".entry button") && isBusy) {
    event.preventDefault();
    if (control.id && !event.detail) waiting.push(control.id); // A second tap was not meant for the next player.
  } else if (control.matches("a[href]:not([data-leaves])") && isHere(new URL(control.href))) {
    event.preventDefault();
    waiting = [];
    go(new URL(control.href));
  }
  if (!control.dataset.by && !isBusy) ignoreSecondTap(event);
  if (event.detail && control.matches(".range-grid button")) control.blur(); // so that the arrow keys go on stepping
});

frame.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape" && !isPopUpOpen()) frame.querySelector("#close-tool")?.click();
  if (target.id !== "deal") return;
  // While cards are being dealt, the next player's buttons are not here yet.
  const move = request && document.documentElement.dataset.keys === "on" && { f: "fold", c: "call", r: "raise" }[key];
  if (move) waiting.push(`move-${move}`);
  else if (key === "ArrowLeft" && !target.value) document.getElementById("step-back").click();
  else return;
  event.preventDefault();
});

frame.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  const url = new URL(form.getAttribute("action"), location);
  const isPosted = form.id === "range-editor";
  if (!isPosted && (form.method !== "get" || !isHere(url))) return;
  event.preventDefault();
  if (isPosted) return go(url, { form });
  const fields = new URLSearchParams(new FormData(form));
  if (submitter?.name) fields.append(submitter.name, submitter.value);
  url.search = fields;
  go(url);
});

// A posted form that is refused stays as it was typed, and only the reason is shown.
frame.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (request?.form && detail.xhr.responseURL === request.url.href) Object.assign(detail, { shouldSwap: false, isError: true });
});

frame.addEventListener("htmx:afterSwap", () => {
  const { url, history: change, part, focused, tool } = request;
  request = undefined;
  connection.hidden = true;
  frame.removeAttribute("aria-busy");
  const { address } = board().dataset;
  const isNew = address !== location.pathname + location.search;
  if (change !== "keep") history[change === "push" && isNew ? "pushState" : "replaceState"](null, "", address);
  shown = location.search;
  if (!part) document.getElementById("narrator").textContent = frame.querySelector("[data-said]").textContent;
  prepare();
  const sought = !part && (frame.querySelector(".study > .notice") ?? document.getElementById(url.hash.slice(1)));
  if (sought) bringIntoView(sought);
  if (sought?.tabIndex === -1 && !frame.querySelector("[aria-invalid]")) sought.focus({ preventScroll: true });
  if (url.searchParams.has("move")) readyToDeal();
  if (focused && !frame.contains(document.activeElement)) refocus(focused, tool);
});

/** A tall part is left where it is if its start can be read. */
function bringIntoView(part) {
  const { top, height } = part.getBoundingClientRect();
  const room = innerHeight - parseFloat(getComputedStyle(part).scrollMarginBottom);
  if (height < room / 2) part.scrollIntoView({ block: "nearest" });
  else if (top < 0 || top > room - READABLE_PIXELS) part.scrollIntoView();
}

/** htmx gives the focus back by id. Anything else goes to its like, or to what comes next. */
function refocus(was, tool) {
  const twin = was.name && frame.querySelector(`button[name="${CSS.escape(was.name)}"][value="${CSS.escape(was.value)}"]`);
  const next = was.closest(".entry") ? document.getElementById("moves") : was.closest("#tool") ? document.getElementById(tool) : twin;
  (next || frame.querySelector(".line [aria-current]"))?.focus({ preventScroll: true });
}

function prepare() {
  for (const grid of frame.querySelectorAll(".range-grid")) arrowKeys([...grid.querySelectorAll("button")]);
  centerTheLine();
}

function centerTheLine() {
  const line = frame.querySelector(".line");
  const [outer, inner] = [line, line.querySelector("[aria-current]")].map((each) => each?.getBoundingClientRect());
  if (inner) line.scrollBy(inner.x + inner.width / 2 - outer.x - outer.width / 2, inner.y + inner.height / 2 - outer.y - outer.height / 2);
}

function fail(message) {
  const { url, part } = request;
  [request, waiting] = [undefined, []];
  frame.removeAttribute("aria-busy");
  connection.textContent = message;
  connection.hidden = false;
  if (part) retry = setTimeout(go, RETRY_MILLISECONDS, url, { history: "keep", part });
}

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  frame.addEventListener(failure, () => fail("The connection is lost. The board is as you left it, so try again when it is back."));
}
frame.addEventListener("htmx:responseError", ({ detail }) => {
  const reason = reasonIn(detail.xhr.response);
  for (const field of request?.form?.querySelectorAll("[type=text]") ?? []) {
    field.setAttribute("aria-invalid", reason.startsWith(`${field.labels[0].textContent}:`));
  }
  fail(reason);
});

matchMedia("(orientation: portrait)").addEventListener("change", centerTheLine);
addEventListener("popstate", () => location.search !== shown && go(new URL(location), { history: "keep" }));

prepare();
catchUp();
