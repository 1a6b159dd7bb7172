// Joins the calculator's fields to the card picker and the range grid.

import { pickCards } from "./card-picker.js";
import { isPainting, paintRange, painted } from "./range-painter.js";

const form = document.getElementById("question");

form.addEventListener("click", ({ target }) => {
  const input = target.closest(".field")?.querySelector("input");
  if (target.matches("button[data-pick]")) pickCards(input, Number(target.dataset.pick));
  if (target.matches("button[data-paint]")) paintRange(input);
});

form.addEventListener("submit", (event) => {
  if (!isPainting()) return;
  event.preventDefault();
  painted().then(() => form.requestSubmit());
});

document.querySelector("[data-copy]")?.addEventListener("click", async ({ target }) => {
  const input = document.getElementById(target.dataset.copy);
  input.select();
  // The clipboard API is missing on plain HTTP, as on a home network.
  await (navigator.clipboard?.writeText(input.value) ?? document.execCommand("copy"));
  target.textContent = "Copied";
});
