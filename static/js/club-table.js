// A live table: it polls, and replaces only the parts that changed, so typing is never disturbed.

import { animate } from "./animation.js";
import "./bet-size.js";
import { reasonIn } from "./errors.js";
import "./keys.js";
import { alertTurn } from "./turn-alert.js";

const stage = document.querySelector(".stage");
const [connection, notice, narrator] = ["connection", "notice", "narrator"].map((id) => document.getElementById(id));
const POLL_MILLISECONDS = 1000;
const TOO_SOON_MILLISECONDS = 400;

const myTurn = () => stage.querySelector("[name=turn]")?.value;
const stateOf = (part) => part.dataset.state ?? part.outerHTML;
const shown = new Map([...stage.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, stateOf(part)]));
let timer, clockEnds, skip;
let isPosting = false;
let controlsSince = 0;

function show(fresh) {
  // Answers can overtake each other.
  if (parseInt(fresh.dataset.version) < parseInt(stage.dataset.version)) return;
  const hasMovedOn = fresh.dataset.moment !== stage.dataset.moment;
  const heard = stage.querySelectorAll(".log li").length;
  const isSameHand = parseInt(fresh.dataset.moment) === parseInt(stage.dataset.moment);
  const givesUp = isSameHand && document.getElementById("in-advance")?.checked;
  Object.assign(stage.dataset, fresh.dataset);
  for (const part of fresh.querySelectorAll("[data-part]")) {
    const name = part.dataset.part;
    if (shown.get(name) === stateOf(part)) continue;
    shown.set(name, stateOf(part));
    if (name === "felt") skip?.();
    if (name === "controls") controlsSince = performance.now();
    stage.querySelector(`[data-part="${name}"]`).replaceWith(part);
    if (name === "felt") windClock();
    if (name === "controls") stage.dispatchEvent(new Event("controls", { bubbles: true }));
  }
  if (hasMovedOn) {
    notice.hidden = true;
    const news = [...stage.querySelectorAll(".log li")].slice(isSameHand ? heard : 0);
    narrator.textContent = [...news, stage.querySelector(".result")].map((each) => each.textContent).join(" ");
    // The last action, then any board that runs out, then the result.
    skip = animate(stage, JSON.parse(document.getElementById("script").textContent) || [], () => {});
  }
  const first = stage.querySelector(".move"); // Fold, or Check when that is free
  if (givesUp && first) send(first.form, first);
  else alertTurn(myTurn());
}

function windClock() {
  clockEnds = performance.now() + 1000 * stage.querySelector(".clock")?.dataset.seconds;
}

function tick() {
  const clock = stage.querySelector(".clock");
  if (!clock) return;
  const seconds = Math.max(clockEnds - performance.now(), 0) / 1000;
  clock.textContent = Math.ceil(seconds);
  clock.style.setProperty("--left", `${(100 * seconds) / clock.dataset.of}%`);
}

function report(message) {
  connection.textContent = message;
  connection.hidden = !message;
}

/** Resolves to the server's status, or to 0 if it could not be reached. */
async function post(address, body) {
  const options = { method: "POST", body, headers: { "HX-Request": "true" }, keepalive: true, signal: AbortSignal.timeout(10000) };
  try {
    const response = await fetch(address, options);
    const html = await response.text();
    const page = new DOMParser().parseFromString(html, "text/html");
    const fresh = page.querySelector(".club-table");
    if (fresh) show(fresh);
    const refusal = page.querySelector("#notice")?.textContent;
    if (refusal) Object.assign(notice, { textContent: refusal, hidden: false });
    if (response.status === 404) report("This table has closed, or you are no longer in the club.");
    else report(fresh || response.ok ? "" : reasonIn(html));
    return response.status;
  } catch {
    report("The connection is lost. Trying again…");
    return 0;
  }
}

async function poll() {
  clearTimeout(timer);
  const csrfmiddlewaretoken = stage.querySelector("[name=csrfmiddlewaretoken]").value;
  const body = new URLSearchParams({ csrfmiddlewaretoken, version: stage.dataset.version, hidden: document.hidden });
  const status = await post(stage.dataset.poll, body);
  clearTimeout(timer);
  if (status !== 404) timer = setTimeout(poll, POLL_MILLISECONDS);
}

async function send(form, button) {
  const body = new URLSearchParams(new FormData(form, button));
  notice.hidden = isPosting = true;
  const status = await post(form.action, body);
  isPosting = false;
  if (form.popover && form.isConnected) form.hidePopover();
  if (status === 200 && form.id === "say" && form.elements.text.value === body.get("text")) form.reset();
  if (status === 400) notice.scrollIntoView({ block: "nearest" });
}

stage.addEventListener("submit", (event) => {
  event.preventDefault();
  // A tap that was meant for the buttons that were there a moment ago.
  const isTooSoon = event.target.matches(".controls") && performance.now() - controlsSince < TOO_SOON_MILLISECONDS;
  if (!isPosting && !isTooSoon) send(event.target, event.submitter);
});

// A page that is being closed is hidden too, and must not get a hidden page's longer grace.
let isClosing = false;
addEventListener("pagehide", () => (isClosing = true));
addEventListener("pageshow", () => (isClosing = false));
document.addEventListener("visibilitychange", () => setTimeout(() => isClosing || poll()));
windClock();
setInterval(tick, 200);
alertTurn(myTurn());
poll();
