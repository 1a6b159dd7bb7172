// A key presses whatever carries it as data-key.

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, select, textarea, dialog")) return;
  const isLetter = event.key.length === 1;
  if (isLetter && (event.repeat || document.documentElement.dataset.keys !== "on")) return;
  // At the table, buttons are invisible while the bots' actions are shown, so an early key does nothing.
  const control = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!control || getComputedStyle(control).visibility !== "visible") return;
  event.preventDefault();
  control.click();
});
