// What every page does: deliver waiting words, and the few behaviours that markup asks for.
import "./choices.js";
import "./forms.js";
import { startOutbox } from "./outbox.js";
import "./pupil-tab.js";

startOutbox(document.getElementById("outbox-note"));

// A poll skips its turn while a finger or the mouse is down on what it would redraw: a click that
// begins on one element and ends on its replacement is no click.
let held = null;
addEventListener("pointerdown", ({ target }) => (held = target));
for (const name of ["pointerup", "pointercancel", "pointermove"]) {
  addEventListener(name, ({ buttons }) => buttons || (held = null)); // an open menu swallows pointerup
}
addEventListener("htmx:beforeSwap", ({ detail }) => {
  const isPoll = detail.requestConfig.elt.matches("[hx-trigger^=every]");
  if (isPoll && detail.target.contains(held)) detail.shouldSwap = false;
});

// Where a browser lacks moveBefore, a field that is kept through a redraw loses the focus.
let focused;
addEventListener("htmx:beforeSwap", () => (focused = document.activeElement));
addEventListener("htmx:afterSwap", () => focused?.closest("[hx-preserve]") && focused.focus({ preventScroll: true }));

// data-copy names an input. execCommand, since a laptop's plain HTTP has no navigator.clipboard.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  document.getElementById(button.dataset.copy).select();
  if (document.execCommand("copy")) button.textContent = button.dataset.copied;
});
