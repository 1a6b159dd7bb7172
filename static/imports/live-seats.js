// Offers only the seats that a table of the chosen size has.

const seatsBySize = JSON.parse(document.getElementById("seats-by-size").textContent);
const { players, seat } = document.getElementById("live").elements;

const EARLY = ["UTG", "UTG+1", "UTG+2", "UTG+3"];
let wanted; // The seat that was chosen comes back when the table has it again.

function offer() {
  const names = seatsBySize[players.value];
  if (!names) return;
  const toAct = names.slice(Math.min(2, names.length - 1));
  const [first] = toAct;
  const chosen = names.includes(wanted) ? wanted : (toAct[EARLY.indexOf(wanted)] ?? first);
  const label = (name) => (name === first && name !== "UTG" && name !== "Button" ? `${name} (UTG)` : name);
  seat.replaceChildren(...names.map((name) => new Option(label(name), name, false, name === chosen)));
}

seat.addEventListener("change", () => (wanted = seat.value));
players.addEventListener("change", offer);
// After Back, the browser puts the earlier choices in the form later than this script runs.
addEventListener("pageshow", () => setTimeout(() => {
  wanted = seat.value;
  offer();
}));
