// Joins the calculator's fields to the card picker and the range grid.

import "./card-picker.js";
import "./copy.js";
import { isPainting, paintRange, painted } from "./range-painter.js";

const form = document.getElementById("question");

form.addEventListener("click", ({ target }) => {
  const input = target.closest(".field")?.querySelector("input");
  if (target.matches("button[data-paint]")) paintRange(input);
});

form.addEventListener("submit", (event) => {
  if (!isPainting()) return;
  event.preventDefault();
  painted().then(() => form.requestSubmit());
});

form.addEventListener("input", () => document.getElementById("outdated")?.removeAttribute("hidden"));
