// A practice address holds only the spot, so this tab remembers all else that was on the board.

const KEY = "board";

addEventListener("click", ({ target }) => {
  const link = target.closest("[data-practice], [data-way-back]");
  if (!link) return;
  try {
    const [spot, address] = JSON.parse(sessionStorage.getItem(KEY)) ?? [];
    if ("practice" in link.dataset) sessionStorage.setItem(KEY, JSON.stringify([link.search, location.href]));
    else if (spot === link.search) link.href = address;
  } catch {
    // Storage is switched off, so the way back leads to the spot alone.
  }
});
