// Joins the calculator's fields to the card picker, the range grid and the address bar.

import "./card-picker.js";
import "./range-painter.js";
import "../core/copy.js";

const form = document.getElementById("question");
const PACKED = "#packed=";

function markOutdated() {
  const isChanged = [...form.querySelectorAll("input")].some((input) => input.value !== input.defaultValue);
  document.getElementById("outdated")?.toggleAttribute("hidden", !isChanged);
}
form.addEventListener("input", markOutdated);
// Back brings back what was typed, over the answer to what was there before.
addEventListener("pageshow", () => setTimeout(markOutdated));

// A question that is too long for a request line is kept after the #, which is never sent.
addEventListener("hashchange", () => location.hash.startsWith(PACKED) && location.reload());
if (form.dataset.address) {
  history.replaceState(null, "", form.dataset.address); // so that Back and Reload need no post
  if (document.getElementById("outdated")) document.getElementById("answer").scrollIntoView();
} else if (location.hash.startsWith(PACKED)) {
  const unpack = document.getElementById("unpack");
  unpack.elements.packed.value = location.hash.slice(PACKED.length);
  unpack.submit();
}
