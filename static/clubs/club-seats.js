// On a club's other pages: keeps the member's seats, and says when it is their turn.

import { keepPolling, parse, post } from "./club-requests.js";
import { reasonIn } from "../core/errors.js";
import { alertTurn } from "./turn-alert.js";

const POLL_MILLISECONDS = 2000;
const form = document.getElementById("seats");
const [seats, trouble] = ["status", "alert"].map((role) => form.querySelector(`[role=${role}]`));
const spoken = (element) => element.textContent.trim();

keepPolling(async (body) => {
  const { status, html } = await post(form.action, body);
  seats.hidden = status !== 200;
  trouble.hidden = status === 200;
  if (status === 200) {
    const fresh = parse(html).body;
    alertTurn(fresh.querySelector("[data-turn]")?.dataset.turn);
    if (spoken(fresh) !== spoken(seats)) seats.replaceChildren(...fresh.childNodes);
  } else if (status === 404) {
    trouble.textContent = "You are no longer in the club.";
  } else {
    trouble.textContent = status ? reasonIn(html) : "The connection is lost, so your seat is not being held. Trying again…";
  }
  return status !== 404 && !seats.querySelector("[data-is-gone]");
}, POLL_MILLISECONDS);
