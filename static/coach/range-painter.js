// The 13×13 grid. The server turns each stroke into range text, so only it need know the notation.

import { arrowKeys } from "../core/grid-keys.js";

const dialog = document.getElementById("painter");
const grid = dialog.querySelector(".paint-grid");
const buttons = [...grid.children];
const status = dialog.querySelector("[role=status]");
const brush = dialog.querySelector("select");
const weights = new Map();
let field, pointer;
let stroke = null; // { weight, hands }
let queue = Promise.resolve();
let waiting = 0;
let cells = []; // as the server last gave them
let failure = null; // of any change since the grid was last drawn

function shade(button, weight) {
  weights.set(button, weight);
  button.style.setProperty("--weight", `${100 * weight}%`);
  button.ariaPressed = weight === 1 ? "true" : weight ? "mixed" : "false";
}

/** Changes go one at a time, because each builds on the text that the last one left. */
function send({ hands = [], weight = 1, text }) {
  const input = field;
  waiting += 1;
  queue = queue.then(async () => {
    const body = new URLSearchParams([["range", text ?? input.value], ["weight", weight], ...hands.map((hand) => ["hand", hand])]);
    const reply = await fetch(input.form.dataset.paint, { method: "POST", body })
      .then((response) => response.json())
      .catch(() => ({ error: "The server did not answer, so that was not painted. Try again." }));
    waiting -= 1;
    cells = reply.cells ?? cells;
    failure ??= reply.error;
    if (!reply.error && input.value !== reply.range) {
      input.value = reply.range;
      input.dispatchEvent(new Event("input", { bubbles: true }));
    }
    if (waiting || stroke) return !failure;
    buttons.forEach((button, cell) => shade(button, cells[cell] ?? 0));
    status.textContent = failure ?? `${+reply.combos.toFixed(2)} of 1,326 holdings (${(reply.combos / 13.26).toFixed(1)}%). Drag to paint. Suited hands are above the diagonal.`;
    const isWhole = !failure;
    failure = null;
    if (!isWhole && !dialog.open && (hands.length || text !== undefined)) dialog.showModal();
    return isWhole;
  });
}

function begin(button) {
  const weight = Number(brush.value);
  stroke = { weight: weights.get(button) === weight ? 0 : weight, hands: [] };
  extend(button);
}

function extend(button) {
  if (!stroke || !buttons.includes(button) || stroke.hands.includes(button.value)) return;
  stroke.hands.push(button.value);
  shade(button, stroke.weight);
}

function end() {
  if (stroke) send(stroke);
  stroke = null;
}

grid.addEventListener("pointerdown", (event) => {
  pointer = [event.clientX, event.clientY];
  if (buttons.includes(event.target)) begin(event.target);
});
grid.addEventListener("pointermove", ({ clientX, clientY }) => {
  if (!stroke || !pointer) return;
  // A quick drag reports few points, so paint the line between them.
  const [x, y] = pointer;
  const steps = Math.ceil(Math.hypot(clientX - x, clientY - y) / 8);
  for (let step = 1; step <= steps; step++) {
    extend(document.elementFromPoint(x + ((clientX - x) * step) / steps, y + ((clientY - y) * step) / steps));
  }
  pointer = [clientX, clientY];
});
addEventListener("pointerup", end);
addEventListener("pointercancel", end);
grid.addEventListener("click", (event) => {
  if (event.detail || !buttons.includes(event.target)) return; // a pointer has painted it already
  begin(event.target);
  end();
});
arrowKeys(buttons, (from, to, event) => {
  if (!event.shiftKey) return;
  stroke = { weight: Number(brush.value), hands: [] };
  [from, to].forEach(extend);
  end();
});
for (const button of dialog.querySelectorAll("[data-range]")) {
  button.addEventListener("click", () => send({ text: button.dataset.range }));
}

addEventListener("click", (event) => {
  if (!event.target.matches("button[data-paint]")) return;
  ignoreSecondTap(event);
  [field, cells] = [event.target.closest(".field").querySelector("input[type=text]"), []];
  dialog.querySelector("h2").textContent = `${field.labels[0].textContent}'s range`;
  send({});
  dialog.showModal();
  buttons[0].focus();
});

// A form waits for strokes that are still on their way, and is not sent if one of them is lost.
addEventListener("submit", (event) => {
  if (!waiting || !event.target.dataset.paint) return;
  event.preventDefault();
  event.stopPropagation();
  queue.then((isWhole) => isWhole && event.target.requestSubmit());
}, { capture: true });
