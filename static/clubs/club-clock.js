// The turn clock. It counts by the date, because `performance.now()` stands still while a phone sleeps.

const TICK_MILLISECONDS = 200;
const find = () => document.querySelector(".stage .clock");
let ends;

/** When the server has just said how long is left. */
export function windClock() {
  ends = Date.now() + 1000 * find()?.dataset.seconds;
}

windClock();
setInterval(() => {
  const clock = find();
  if (!clock) return;
  const seconds = Math.max(ends - Date.now(), 0) / 1000;
  clock.textContent = seconds > 99 ? `${Math.round(seconds / 60)}m` : Math.ceil(seconds); // two digits fit
  clock.style.setProperty("--left", `${(100 * seconds) / clock.dataset.of}%`);
}, TICK_MILLISECONDS);
