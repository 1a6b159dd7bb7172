// A button with data-copy copies the field that it names.

addEventListener("click", async ({ target }) => {
  if (!target.dataset.copy) return;
  const input = document.getElementById(target.dataset.copy);
  input.select();
  // The clipboard API is missing on plain HTTP, as on a home network.
  await (navigator.clipboard?.writeText(input.value) ?? document.execCommand("copy"));
  target.textContent = "Copied";
});
