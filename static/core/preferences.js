// Display settings live in this browser. This runs before the page is drawn, so nothing flashes.
(() => {
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const defaults = { theme: "auto", deck: "two", speed: calm ? "instant" : "normal", keys: "on", sound: "on" };
  const settings = document.documentElement.dataset;
  Object.assign(settings, defaults);
  try {
    for (const name in defaults) settings[name] = localStorage.getItem(name) ?? defaults[name];
  } catch {
    // Storage is switched off, so choices last for this page only.
  }

  addEventListener("DOMContentLoaded", () => {
    for (const menu of document.querySelectorAll("[data-preference]")) {
      const name = menu.dataset.preference;
      menu.value = settings[name];
      menu.addEventListener("change", () => {
        settings[name] = menu.value;
        localStorage.setItem(name, menu.value);
      });
    }
  });
})();
