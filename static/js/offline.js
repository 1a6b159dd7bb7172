// These pages go on by loading the next one. Offline, that would swap them for the browser's error page.

const connection = document.getElementById("connection");

function holdIfOffline(event) {
  if (navigator.onLine) return;
  event.preventDefault();
  connection.textContent = "The connection is lost, so that did not go through.";
  connection.hidden = false;
}

addEventListener("submit", holdIfOffline);
addEventListener("click", (event) => event.target.closest("a[href]:not([href^='#'])") && holdIfOffline(event));
addEventListener("online", () => (connection.textContent = "The connection is back. You can press it again."));
