// The chat box. A line leaves it when it is sent, and comes back if it does not arrive.

const form = document.getElementById("say");
const box = form.elements.text;
const draftKey = `chat ${form.action}`;
let unsent = []; // in order, and the first is on its way

function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {
    // Storage is blocked, so a draft lasts only as long as the page.
  }
}

/** `deliver` resolves to whether the server took the line. */
export async function sendChat(deliver) {
  // Left on Send, the next letters typed would be taken for moves.
  box.focus({ preventScroll: true });
  if (!box.value.trim()) return;
  const isFirst = unsent.push(box.value) === 1;
  box.value = "";
  if (!isFirst) return;
  while (unsent.length && (await deliver(unsent[0]))) unsent.shift();
  if (unsent.length) box.value = `${unsent.join(" ")} ${box.value}`;
  unsent = [];
}

form.noValidate = true; // the second half of a double tap finds the box empty
withStorage((storage) => (box.value ||= storage.getItem(draftKey) ?? ""));
addEventListener("pagehide", () => withStorage((storage) => storage.setItem(draftKey, [...unsent.slice(1), box.value].join(" "))));
