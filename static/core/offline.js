// These pages go on by loading the next one. Offline, that would swap them for the browser's error page.

const connection = document.getElementById("connection");

// A server on this computer still answers when there is no network, so ask it.
addEventListener("offline", () => fetch("/healthz", { cache: "no-store" }).catch(() => (connection.hidden = navigator.onLine)));
addEventListener("online", () => (connection.hidden = true));

addEventListener("submit", (event) => connection.hidden || event.preventDefault());
addEventListener("click", (event) => !connection.hidden && event.target.closest("a") && event.preventDefault());
