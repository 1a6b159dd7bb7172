// What the pages use that Safari 15.4 lacks. A browser that has its own keeps it.

HTMLFormElement.prototype.requestSubmit ??= function (submitter) {
  if (submitter) return submitter.click();
  const button = Object.assign(document.createElement("button"), { hidden: true });
  this.append(button);
  button.click();
  button.remove();
};

AbortSignal.timeout ??= (milliseconds) => {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller.signal;
};

if (!("popover" in HTMLElement.prototype)) {
  let shown, opener;

  const hide = () => {
    if (shown?.contains(document.activeElement)) opener.focus();
    shown?.classList.remove("open");
    opener?.setAttribute("aria-expanded", "false");
    shown = opener = undefined;
  };

  HTMLElement.prototype.hidePopover = hide;
  Object.defineProperty(HTMLElement.prototype, "popover", {
    get() {
      return this.hasAttribute("popover") ? "auto" : null;
    },
  });

  addEventListener("click", ({ target }) => {
    const button = target.closest("[popovertarget]");
    if (!button) return;
    const wanted = document.getElementById(button.getAttribute("popovertarget"));
    const wasShown = wanted === shown;
    hide();
    if (wasShown) return;
    [shown, opener] = [wanted, button];
    opener.setAttribute("aria-expanded", "true");
    shown.classList.add("open");
    shown.tabIndex = -1;
    shown.focus({ preventScroll: true });
  });
  // An iPhone sends no click for a tap on plain text.
  addEventListener("pointerup", ({ target }) => target.closest("[popover], [popovertarget]") || hide());
  addEventListener("keydown", ({ key }) => key === "Escape" && hide());
}
