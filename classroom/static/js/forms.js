// What every form does: it asks first where markup says so, is sent once, shows a field at fault,
// and does not lose typed work silently.

// No event tells of a stopped request or a download, so after this long a form may be sent again.
const PATIENCE_MS = 10_000;
let sending; // the form whose answer will replace this page
let patience;
let pressed; // Safari 15.0 has no event.submitter for a <button>

function setSending(form) {
  sending = form;
  document.documentElement.classList.toggle("sending", Boolean(form));
  clearTimeout(patience);
  if (form) patience = setTimeout(release, PATIENCE_MS);
}

const release = () => setSending(undefined);

// A search, the board's own form and a preview in a frame can all be repeated without harm.
function postsPage(form, button) {
  const setting = (name) => button?.getAttribute(`form${name}`) ?? form.getAttribute(name);
  return setting("method")?.toLowerCase() === "post" && !setting("target");
}

addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button, input");
    if (button?.type !== "submit" || !button.form) return;
    pressed = button;
    setTimeout(() => (pressed = undefined));
    // On a quick network, the second half of a double click lands on the next page's button.
    if (event.detail > 1 && postsPage(button.form, button)) event.preventDefault();
  },
  { capture: true },
);

// Before any other listener, so that htmx too takes no for an answer.
addEventListener(
  "submit",
  (event) => {
    const button = event.submitter ?? pressed;
    const question = button?.dataset.confirm ?? event.target.dataset.confirm;
    if ((sending && postsPage(event.target, button)) || (question && !confirm(question))) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

// After every other listener, when it is certain that the form goes. No button is disabled, since
// that would drop its name and value, and the focus.
addEventListener("submit", (event) => {
  if (!event.defaultPrevented && postsPage(event.target, event.submitter ?? pressed)) setSending(event.target);
});
addEventListener("pagehide", release); // Back may bring the page out of the browser's memory
addEventListener("keydown", (event) => event.key === "Escape" && release()); // it stops the request

// htmx would queue a second press and send it after the first. Only new values are worth that.
const underWay = new WeakMap();
const valuesOf = (element) => String(new URLSearchParams(new FormData(element.closest("form") ?? undefined)));
const isPress = (event) => ["submit", "click"].includes(event?.type);

addEventListener("htmx:beforeSend", ({ target, detail }) => {
  underWay.set(target, valuesOf(target));
  detail.xhr.addEventListener("readystatechange", () => detail.xhr.readyState === XMLHttpRequest.DONE && underWay.delete(target));
});
addEventListener("htmx:confirm", (event) => {
  if (isPress(event.detail.triggeringEvent) && underWay.get(event.target) === valuesOf(event.target)) event.preventDefault();
});

// data-warn-unsaved on a form: leaving the page asks first, while the form holds unsent changes.
const edited = new Set();
addEventListener("input", ({ target }) => target.form?.matches("[data-warn-unsaved]") && edited.add(target));

function isChanged(field) {
  if (field.options) return [...field.options].some((option) => option.selected !== option.defaultSelected);
  if (["checkbox", "radio"].includes(field.type)) return field.checked !== field.defaultChecked;
  return field.value !== field.defaultValue;
}

function wouldLoseWork() {
  const sent = new FormData(sending); // a script may add another form's fields to it
  const isLeftBehind = (field) => field.form !== sending && sent.get(field.name) !== field.value;
  // A form that the server refused holds unsaved work from the start.
  const refusals = [...document.querySelectorAll("[data-warn-unsaved] [role=alert]")];
  return (
    [...edited].some((field) => field.isConnected && isChanged(field) && isLeftBehind(field)) ||
    refusals.some((refusal) => refusal.closest("form") !== sending)
  );
}

addEventListener("beforeunload", (event) => {
  if (!wouldLoseWork()) return;
  event.preventDefault();
  event.returnValue = true; // for Chrome before 119
  release(); // she may choose to stay
});

// data-max-bytes on a field: past the server's limit, the page would be lost with what was typed.
addEventListener("change", ({ target }) => {
  if (!target.dataset.maxBytes) return;
  const size = (target.files ? target.files[0] : new Blob([target.value]))?.size;
  target.setCustomValidity(size > target.dataset.maxBytes ? target.dataset.tooLarge : "");
});

// A browser refuses a form without a word if the field at fault is out of sight.
function reveal(element) {
  for (let around = element.parentElement; around; around = around.parentElement) {
    if (around.matches("details")) around.open = true;
    if (getComputedStyle(around).display === "none") around.style.setProperty("display", "block", "important");
  }
}

addEventListener("invalid", ({ target }) => reveal(target), { capture: true });
document.querySelectorAll(".field-error[role=alert]").forEach(reveal);
