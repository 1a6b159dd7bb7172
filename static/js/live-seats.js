// Offers only the seats that a table of the chosen size has.

const seatsBySize = JSON.parse(document.getElementById("seats-by-size").textContent);
const { players, seat } = document.getElementById("live").elements;

function offer() {
  const names = seatsBySize[players.value];
  if (!names) return;
  const first = names[2] ?? names[1];
  const chosen = names.includes(seat.value) ? seat.value : seat.value === "Small blind" ? "Button" : first;
  const label = (name) => (name === first && name !== "UTG" && name !== "Button" ? `${name} (UTG)` : name);
  seat.replaceChildren(...names.map((name) => new Option(label(name), name, false, name === chosen)));
}

players.addEventListener("change", offer);
// After Back, the browser puts the earlier choices in the form later than this script runs.
addEventListener("pageshow", () => setTimeout(offer));
