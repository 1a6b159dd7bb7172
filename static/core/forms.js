// Filters apply as they are chosen, and a file that is too large is refused before it is sent.

let byPointer = false;
addEventListener("pointerdown", () => (byPointer = true));
addEventListener("keydown", () => (byPointer = false));

addEventListener("change", ({ target }) => {
  // Arrow keys change a menu at each press, so from the keyboard it waits for the button.
  if (byPointer && target.form?.matches("[data-submit-on-change]")) target.form.requestSubmit();
  if (target.webkitdirectory) target.form.elements.folder_name.value = target.files[0]?.webkitRelativePath.split("/")[0] ?? "";
  if (target.dataset.mostMb) {
    const size = [...target.files].reduce((total, file) => total + file.size, 0);
    const isTooLarge = size > target.dataset.mostMb * 2 ** 20;
    target.setCustomValidity(isTooLarge ? `That is past the limit of ${target.dataset.mostMb} MB for one upload. Make a zip of it, or send it in parts.` : "");
    target.reportValidity();
  }
});

// A large upload gives no other sign that it has begun.
addEventListener("submit", ({ target }) => {
  const status = target.querySelector("[data-while-sending]");
  if (status) status.textContent = status.dataset.whileSending;
});
addEventListener("pageshow", () => document.querySelector("[data-while-sending]")?.replaceChildren());
