// Keeps each bot's menu and sliders, and the number of seats, in step with one another.

const RETRY_MILLISECONDS = 3000;
const kinds = JSON.parse(document.getElementById("kinds").textContent);
const firstShown = JSON.parse(document.getElementById("stakes").textContent);
const seats = document.getElementById("seats");
const bots = [...document.querySelectorAll(".bot")];
const menuOf = (bot) => bot.querySelector("select");
const slidersOf = (bot) => [...bot.querySelectorAll("[type=range]")];
const seated = () => bots.filter((bot) => menuOf(bot).value !== "empty");

function kindBySliders(bot) {
  const setting = String(slidersOf(bot).map((slider) => slider.value));
  return Object.keys(kinds).find((kind) => String(kinds[kind].sliders) === setting) ?? "custom";
}

function describe(bot) {
  for (const slider of slidersOf(bot)) slider.nextElementSibling.textContent = slider.value;
  bot.querySelector("[data-about]").textContent = kinds[menuOf(bot).value]?.about ?? "";
  seats.value = seated().length + 1;
}

/** The page names the preset nearest to a bot's own sliders, which holds only until they move. */
function forgetNearest(bot) {
  menuOf(bot).querySelector("[value=custom]").textContent = "Custom";
}

function choose(bot, kind) {
  menuOf(bot).value = kind;
  menuOf(bot).dispatchEvent(new Event("change", { bubbles: true }));
}

for (const bot of bots) {
  menuOf(bot).addEventListener("change", () => {
    kinds[menuOf(bot).value]?.sliders?.forEach((value, index) => (slidersOf(bot)[index].value = value));
    if (kinds[menuOf(bot).value]?.sliders) forgetNearest(bot);
    describe(bot);
  });
  bot.addEventListener("input", ({ target }) => {
    if (target.type !== "range") return;
    menuOf(bot).value = kindBySliders(bot);
    forgetNearest(bot);
    describe(bot);
  });
  describe(bot);
}

// Figures for the old settings must not stand beside new ones.
for (const forecast of document.querySelectorAll(".forecast")) {
  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    forecast.addEventListener(failure, () => {
      const note = Object.assign(document.createElement("p"), { className: "hint" });
      note.textContent = "These settings could not be measured. Trying again…";
      forecast.replaceChildren(note);
      setTimeout(() => note.isConnected && htmx.trigger(forecast, "measure"), RETRY_MILLISECONDS);
    });
  }
}

// After Back, the browser puts the earlier choices in the form later than this script runs.
addEventListener("pageshow", () => setTimeout(() => {
  for (const bot of bots) {
    describe(bot);
    htmx.trigger(bot.querySelector(".forecast"), "measure");
  }
}));

seats.addEventListener("change", () => {
  const wanted = Number(seats.value) - 1;
  for (const bot of seated().slice(wanted)) {
    bot.dataset.stoodUp = menuOf(bot).value;
    choose(bot, "empty");
  }
  // Those who stood up come back first, as they were. An empty seat keeps its sliders, even after Back.
  const isAllSound = seated().length && seated().every((bot) => menuOf(bot).value === "sound");
  for (const bot of [...bots.filter((each) => each.dataset.stoodUp), ...bots]) {
    const kind = bot.dataset.stoodUp ?? (isAllSound ? "sound" : kindBySliders(bot));
    if (seated().length < wanted && menuOf(bot).value === "empty") choose(bot, kind);
  }
});

// Choosing another line-up loads its page. Take the other settings along.
document.querySelector(".chips").addEventListener("click", ({ target }) => {
  if (!target.href) return;
  const [address, typed] = [new URL(target.href), new FormData(document.getElementById("setup"))];
  for (const name of ["buy_in", "mode", "guide", "seed"]) address.searchParams.set(name, typed.get(name));
  const own = document.getElementById("forget")?.dataset.name; // a saved line-up's name stays with it
  if (![own, ""].includes(typed.get("name"))) address.searchParams.set("name", typed.get("name"));
  if (typed.has("unknown")) address.searchParams.set("unknown", "on");
  // A line-up's own stakes and rake stay with it, but those that were typed, here or earlier, go along.
  for (const selector of ["[name=small_bet]", ".rake-fields input"]) {
    const inputs = [...document.querySelectorAll(selector)];
    const source = inputs.some(({ name, value }) => value !== firstShown[name]) ? typed : new URL(location).searchParams;
    for (const { name } of inputs) if (source.has(name)) address.searchParams.set(name, source.get(name));
  }
  // A saved line-up's version of the bots is its own, so it does not follow to the next one.
  if (!document.getElementById("forget") && typed.has("brain")) address.searchParams.set("brain", typed.get("brain"));
  target.href = address;
});
