// Polling for the live pages, and the keyboard flow of paper entry.
const byId = (id) => document.getElementById(id);

document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target.id === "polled" && (document.hidden || byId("pause").checked)) {
    event.preventDefault();
  }
});

document.addEventListener("htmx:afterRequest", ({ detail, target }) => {
  if (target.id === "polled") byId("out-of-touch").hidden = Boolean(detail.successful);
  if (target.matches("[data-paper]")) afterSending(target, detail.successful);
});

if (byId("full-screen") && document.fullscreenEnabled) {
  byId("full-screen").hidden = false;
  byId("full-screen").addEventListener("click", () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen(),
  );
}

const sheets = [...document.querySelectorAll("[data-paper]")];

// Moves on without waiting for the verdict, so that a quick typist's next word lands in its field.
document.addEventListener(
  "submit",
  (event) => {
    const form = event.target;
    if (!sheets.includes(form)) return;
    const isEmpty = !form.elements.words.value.trim();
    if (isEmpty) {
      event.preventDefault();
      event.stopPropagation();
    }
    const willBeAsked = form.querySelector("[data-online]") && !form.elements.replace;
    if (isEmpty || !willBeAsked) sheets[sheets.indexOf(form) + 1]?.elements.words.focus();
  },
  { capture: true },
);

function afterSending(form, successful) {
  const verdict = form.querySelector(".verdict");
  if (!successful) {
    const notice = document.createElement("p");
    notice.className = "notice error";
    notice.dataset.attention = "";
    notice.textContent = form.closest("[data-unsent]").dataset.unsent;
    verdict.replaceChildren(notice);
  }
  const needsAttention = Boolean(verdict.querySelector("[data-attention]"));
  form.elements.words.setAttribute("aria-invalid", needsAttention);
  // Back to the field at fault, unless that would cut into the next answer.
  if (needsAttention && !document.activeElement.value) form.elements.words.focus();
}
