// A live table: it polls, and replaces only the parts that changed, so typing is never disturbed.

import { animate } from "../table/animation.js";
import "./bet-size.js";
import { sendChat } from "./club-chat.js";
import { windClock } from "./club-clock.js";
import { keepPolling, parse, post } from "./club-requests.js";
import { reasonIn } from "../core/errors.js";
import "../core/keys.js";
import { alertTurn } from "./turn-alert.js";

const stage = document.querySelector(".stage");
const [connection, notice, narrator] = ["connection", "notice", "narrator"].map((id) => document.getElementById(id));
const POLL_MILLISECONDS = 1000;
const TOO_SOON_MILLISECONDS = 400;
const SLOW_MILLISECONDS = 1000;
const TO_READ_MILLISECONDS = 8000;

const myTurn = () => stage.querySelector("[name=turn]")?.value;
const stateOf = (part) => part.dataset.state ?? part.outerHTML;
const shown = new Map([...stage.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, stateOf(part)]));
const shownSince = new WeakMap();
const onItsWay = new WeakMap(); // from a form to what was pressed
let skip, noticeSince, latestMove;
let hasSlept = false;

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
    shownSince.set(part, performance.now());
    stage.querySelector(`[data-part="${name}"]`).replaceWith(part);
    if (name === "felt") windClock();
    if (name === "controls") stage.dispatchEvent(new Event("controls", { bubbles: true }));
  }
  if (hasMovedOn) {
    if (!latestMove && Date.now() - noticeSince > TO_READ_MILLISECONDS) tell("");
    const news = [...stage.querySelectorAll(".log li")].slice(isSameHand ? heard : 0);
    narrator.textContent = [...news, stage.querySelector(".result")].map((each) => each.textContent).join(" ");
    // The last action, then any board that runs out, then the result.
    skip = animate(stage, JSON.parse(document.getElementById("script").textContent) || [], () => {});
  }
  const first = stage.querySelector(".move"); // Fold, or Check when that is free
  if (givesUp && first) sendMove(first.form, first);
  else alertTurn(myTurn());
}

function report(message) {
  connection.textContent = message;
  connection.hidden = !message;
}

function tell(message) {
  if (message && message === notice.textContent) return;
  Object.assign(notice, { textContent: message, hidden: !message });
  noticeSince = Date.now();
  if (message) notice.scrollIntoView({ block: "nearest" });
}

/** Shows the table that comes back. Resolves to the status, and the table's reason for a refusal. */
async function exchange(address, body) {
  const { status, html } = await post(address, body);
  const fresh = parse(html).querySelector(".club-table");
  const refusal = fresh?.querySelector("#notice").textContent;
  if (fresh) show(fresh);
  if (status === 404) report("This table has closed, or you are no longer in the club.");
  else if (!status) report("The connection is lost. Trying again…");
  else report(fresh || status === 204 ? "" : reasonIn(html));
  return { status, refusal };
}

function fieldsOf(form, button) {
  const body = new URLSearchParams(new FormData(form));
  body.delete("once"); // it is for answers that redirect
  if (button?.name) body.append(button.name, button.value);
  return body;
}

async function send(form, body, what) {
  onItsWay.set(form, what);
  const slow = setTimeout(tell, SLOW_MILLISECONDS, `${what} is on its way…`);
  const answer = await exchange(form.action, body);
  clearTimeout(slow);
  onItsWay.delete(form);
  return answer;
}

/** A move names its turn, so it can be sent until the table answers, and never lands on a later one. */
async function sendMove(form, button) {
  const label = form.querySelector(`.move[value="${button.value}"]`).textContent.replace(/\s+\w\s*$/, "").trim();
  const body = (latestMove = fieldsOf(form, button));
  let answer = await send(form, body, `“${label}”`);
  while (body === latestMove && (!answer.status || answer.status === 429 || answer.status >= 500)) {
    tell(`“${label}” has not gone through. Trying again…`);
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    if (body === latestMove) answer = await exchange(form.action, body);
  }
  if (body !== latestMove) return;
  latestMove = undefined;
  tell(answer.status === 200 ? "" : answer.refusal || `“${label}” was not played.`);
}

/** Anything but a move is sent once. Resolves to whether the table took it. */
async function sendOnce(form, body, what) {
  const { status, refusal } = await send(form, body, what);
  if (status !== 200) tell(refusal || (status ? `${what} did not go through.` : `${what} got no answer. If it does not show, try again.`));
  else if (notice.textContent.startsWith(what)) tell("");
  return status === 200;
}

stage.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  const body = fieldsOf(form, submitter);
  if (form.id === "say") {
    return sendChat((line) => {
      body.set("text", line);
      return sendOnce(form, body, "Your chat line");
    });
  }
  if (onItsWay.has(form)) return tell(`${onItsWay.get(form)} is on its way, so that press did nothing.`);
  // A tap that was meant for the buttons that were there a moment ago.
  const part = form.closest("[data-part]");
  if (part && performance.now() - (shownSince.get(part) ?? 0) < TOO_SOON_MILLISECONDS) {
    return tell("The buttons had only just changed, so that press did nothing.");
  }
  if (!latestMove) tell("");
  if (form.elements.turn) return sendMove(form, submitter);
  await sendOnce(form, body, `“${submitter.textContent}”`);
  if (form.popover) form.hidePopover();
});

// An answer that came just before a phone slept may be read only after it, with its clock out of date.
document.addEventListener("visibilitychange", () => (hasSlept = !document.hidden));

alertTurn(myTurn());
keepPolling(async (body) => {
  body.set("version", hasSlept ? "" : stage.dataset.version);
  const { status } = await exchange(stage.dataset.poll, body);
  if (status === 200 && !body.get("version")) hasSlept = false;
  return status !== 404;
}, POLL_MILLISECONDS);
