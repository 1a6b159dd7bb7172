// Keeps the amount, its slider, the pot fractions and the raise button in step.

function draw(amount) {
  const form = document.querySelector(".sizing")?.closest("form");
  if (!form) return;
  if (amount !== undefined) form.elements.to.value = amount;
  // The server refuses "2,50", so the button must not promise 250.
  const chips = Number(form.elements.to.value.replace(/[\s,](?=\d{3}\b)|\$/g, ""));
  form.querySelector("[type=range]").value = chips;
  form.querySelector("[data-amount]").textContent = chips ? chips.toLocaleString("en") : "";
}

addEventListener("click", ({ target }) => target.dataset.size && draw(target.dataset.size));
addEventListener("input", ({ target }) => target.closest(".sizing") && draw(target.type === "range" ? target.value : undefined));
addEventListener("controls", () => draw());
draw();
