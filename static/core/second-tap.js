// A tap that changes the page, or opens or closes something, puts something else under the finger.
// This is no module, since it must run before the page can be tapped.
{
  const MILLISECONDS = 400;
  const WHERE_TAPS_REPEAT = 220; // such as one fold after another
  const PIXELS = 16;
  const KEY = "last-tap";
  let first = null;
  let closesPopUp = false;

  const tapOf = ({ clientX: x, clientY: y, target }) => ({
    x, y, time: Date.now(), isLink: Boolean(target.closest("a")), repeats: Boolean(target.closest("[data-repeats]")),
  });

  /** If this click turns out to be half of a double tap, the other half does nothing. */
  window.ignoreSecondTap = (click) => (first = click.detail ? tapOf(click) : null); // a key has no place on the screen

  window.isPopUpOpen = () => [...document.querySelectorAll("[popover]")].some((each) => each.getClientRects().length);

  function isSecond(event) {
    const { x, y, time, isLink, repeats } = tapOf(event);
    if (!first || (isLink && first.isLink)) return false; // people step through a hand faster than that
    const longest = repeats && first.repeats ? WHERE_TAPS_REPEAT : MILLISECONDS;
    return Math.abs(time - first.time) <= longest && Math.hypot(x - first.x, y - first.y) <= PIXELS;
  }

  function stop(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  addEventListener("pointerdown", (event) => {
    closesPopUp = isPopUpOpen() && !event.target.closest("[popover], [popovertarget]");
    if (isSecond(event)) stop(event);
  }, { capture: true });

  addEventListener("click", (event) => {
    if (!event.detail) return;
    if (isSecond(event)) return stop(event);
    if (closesPopUp || event.target.closest("[popovertarget]")) ignoreSecondTap(event);
    if (closesPopUp) return stop(event);
    try {
      sessionStorage.setItem(KEY, JSON.stringify(tapOf(event))); // for the page that it may lead to
    } catch {} // storage can be turned off
  }, { capture: true });

  try {
    first = JSON.parse(sessionStorage.getItem(KEY));
  } catch {}
}
