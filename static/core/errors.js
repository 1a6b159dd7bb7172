// Saying why the server refused, where a page is updated in place.

const RETRY_MILLISECONDS = 3000;

/** The sentence on one of the app's error pages. */
export function reasonIn(html) {
  return new DOMParser().parseFromString(html, "text/html").querySelector(".lede")?.textContent ?? "The server could not answer.";
}

// A progress bar carries on by itself when the server is back.
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  addEventListener(failure, ({ target, detail: { xhr } }) => {
    if (!target.matches("form.progress")) return;
    target.querySelector("[data-status]").textContent = xhr.status ? reasonIn(xhr.response) : "The connection is lost. Trying again…";
    if (![403, 404].includes(xhr.status)) setTimeout(() => target.isConnected && target.requestSubmit(), RETRY_MILLISECONDS);
  });
}
