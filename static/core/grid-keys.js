/** Make a grid of buttons one tab stop, with arrow keys inside it. */
export function arrowKeys(buttons, whenMoved = () => {}) {
  const focusable = (chosen) => buttons.forEach((button) => (button.tabIndex = button === chosen ? 0 : -1));
  focusable(buttons[0]);
  buttons.forEach((button, index) => {
    button.addEventListener("focus", () => focusable(button));
    button.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -13, ArrowDown: 13 }[event.key];
      if (!step) return;
      event.preventDefault();
      const line = (place) => Math.floor(place / 13);
      if (Math.abs(step) === 1 && line(index + step) !== line(index)) return;
      let next = index + step;
      while (buttons[next]?.disabled) next += step;
      if (!buttons[next]) return;
      buttons[next].focus();
      whenMoved(button, buttons[next], event);
    });
  });
}
