// What every page does: deliver waiting words, and the few behaviours that markup asks for.
import { startOutbox } from "./outbox.js";

startOutbox(document.getElementById("outbox-note"));

// Some browsers keep even a no-store page in memory; Back must not show it to the next pupil.
if ("private" in document.body.dataset) {
  addEventListener("pagehide", (event) => (document.body.hidden = event.persisted));
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// data-copy names an input. execCommand, since a laptop's plain HTTP has no navigator.clipboard.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  document.getElementById(button.dataset.copy).select();
  if (document.execCommand("copy")) button.textContent = button.dataset.copied;
});
