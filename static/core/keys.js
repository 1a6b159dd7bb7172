// A key presses whatever carries it as data-key, unless it was meant as typing.

const SHORTCUTS = "fcrn";
const TYPING_MILLISECONDS = 1000; // between two keys of one sentence
const FOR_TEXT = "input, select, textarea, dialog, .chat";
let lastTyped = -Infinity;
let hasMissedTheChatBox = false; // the last click was in the chat, and may have focused nothing

const isForText = (target) => target.closest(FOR_TEXT) || (hasMissedTheChatBox && !target.closest("a, button"));

// Typing goes on when its field has been replaced, or never had the focus.
function isTyping({ key, target, timeStamp }) {
  if (key.length > 1) return false;
  const goesOn = timeStamp - lastTyped < TYPING_MILLISECONDS;
  // A shortcut does not prolong it, or one stray key would silence all that follow.
  const isWord = key === " " ? goesOn : !SHORTCUTS.includes(key.toLowerCase());
  if (isWord || isForText(target)) lastTyped = timeStamp;
  return goesOn || lastTyped === timeStamp;
}

addEventListener("pointerdown", ({ target }) => {
  lastTyped = -Infinity;
  hasMissedTheChatBox = Boolean(target.closest(".chat"));
});

addEventListener("submit", ({ target }) => target.matches(".entry") && (lastTyped = -Infinity)); // A move follows the cards.

addEventListener("keydown", (event) => {
  if (!event.key || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return; // autofill sends no key
  if (isTyping(event) || event.shiftKey || isForText(event.target) || isPopUpOpen()) return;
  const isLetter = event.key.length === 1;
  if (isLetter && (event.repeat || document.documentElement.dataset.keys !== "on")) return;
  // At the table, buttons are invisible while the bots' actions are shown, so an early key does nothing.
  const control = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!control || getComputedStyle(control).visibility !== "visible") return;
  event.preventDefault();
  control.click();
});
