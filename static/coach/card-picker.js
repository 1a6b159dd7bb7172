// The deck as buttons. It writes into the same field that can be typed in.

import { arrowKeys } from "../core/grid-keys.js";

const dialog = document.getElementById("picker");
const buttons = [...dialog.querySelectorAll(".deck button")];
const SUITS = { "♣": "c", "♦": "d", "♥": "h", "♠": "s" };
let field, most, deals;

/** The cards in a field, or none if it holds a range. */
function cardsIn(input) {
  const text = input.value.replace(/[♣♦♥♠]/g, (suit) => SUITS[suit]).replace(/10/g, "T").replace(/[\s,;/|[\]()\ufe0f-]/g, "");
  if (!/^([2-9tjqka][cdhs])*$/i.test(text) || (input.name === "p" && text.length > 4)) return [];
  return (text.match(/../g) ?? []).map(([rank, suit]) => rank.toUpperCase() + suit.toLowerCase());
}

function draw() {
  const chosen = cardsIn(field);
  const fields = [...field.form.querySelectorAll("input[type=text], [data-cards], [name=board], [name$=_hand]:not(button)")];
  const isSuperseded = (other) => other.type === "hidden" && fields.some((each) => each.name === other.name && each.type === "text");
  const elsewhere = fields.filter((other) => other !== field && !isSuperseded(other)).flatMap(cardsIn);
  for (const button of buttons) {
    button.ariaPressed = chosen.includes(button.value);
    button.disabled = elsewhere.includes(button.value) && !chosen.includes(button.value);
  }
}

for (const button of buttons) {
  button.addEventListener("click", (event) => {
    const before = cardsIn(field);
    const after = before.includes(button.value) ? before.filter((card) => card !== button.value) : [...before, button.value];
    field.value = after.slice(-most).join(most === 2 ? "" : " ");
    field.dispatchEvent(new Event("input", { bubbles: true }));
    draw();
    if (before.length !== most - 1 || after.length !== most) return;
    ignoreSecondTap(event);
    dialog.close();
    if (deals) field.form.requestSubmit(field.nextElementSibling);
  });
}
arrowKeys(buttons);

/** A button with data-deals also presses the one after its field, once the last card is picked. */
function pickCards(input, { dataset }) {
  [field, most, deals] = [input, Number(dataset.pick), "deals" in dataset];
  dialog.querySelector("h2").textContent = input.labels[0].textContent;
  draw();
  dialog.showModal();
  buttons.find((button) => !button.disabled)?.focus();
}

addEventListener("click", (event) => {
  const { target } = event;
  if (target.matches("button[data-pick], form[method=dialog] button")) ignoreSecondTap(event);
  if (target.matches("button[data-pick]")) pickCards(target.closest(".field").querySelector("input"), target);
});

/** With a keyboard at hand, cards that are owed can be typed at once. On a phone, that would cover the page. */
export function readyToDeal() {
  if (matchMedia("(pointer: fine)").matches) document.getElementById("deal")?.focus({ preventScroll: true });
}
readyToDeal();
