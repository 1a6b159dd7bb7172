// Posting from a club's pages, which stay open while the network comes and goes.

const PATIENCE_MILLISECONDS = 10000;

/** The status is 0 if no answer came. The request may have arrived all the same. */
export async function post(address, body) {
  const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
  try {
    const response = await fetch(address, { method: "POST", body, headers: { "HX-Request": "true" }, keepalive: true, signal });
    return { status: response.status, html: await response.text() };
  } catch {
    return { status: 0, html: "" };
  }
}

export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

/** Calls `poll` with the fields that every poll has, until it resolves to false. */
export function keepPolling(poll, milliseconds) {
  let timer;
  let isClosing = false;

  async function pollNow() {
    clearTimeout(timer);
    const csrfmiddlewaretoken = document.querySelector("[name=csrfmiddlewaretoken]").value;
    const goesOn = await poll(new URLSearchParams({ csrfmiddlewaretoken, hidden: document.hidden }));
    clearTimeout(timer);
    if (goesOn) timer = setTimeout(pollNow, milliseconds);
  }

  // A page that is being closed is hidden too, and must not get a hidden page's longer grace.
  addEventListener("pagehide", () => (isClosing = true));
  addEventListener("pageshow", () => (isClosing = false));
  document.addEventListener("visibilitychange", () => setTimeout(() => isClosing || pollNow()));
  pollNow();
}
