// The keyboard flow of paper entry. A field's defaultValue is what has been saved, so that leaving
// the page asks about the rest. No verdict moves the cursor: she may be typing the next answer.
const sheets = [...document.querySelectorAll("[data-paper]")];

function startSheet(form, next) {
  const field = form.elements.words;
  const verdict = form.querySelector(".verdict");
  const isEmpty = () => !field.value.trim();
  let sent;

  // A second Enter replaces online work, but only with the very words that she was asked about.
  const withdrawQuestion = () => form.elements.replace?.remove();
  field.addEventListener("input", withdrawQuestion);

  form.addEventListener("htmx:confirm", (event) => isEmpty() && event.preventDefault());
  form.addEventListener("htmx:beforeSend", () => (sent = field.value));

  // Moves on without waiting for the verdict, so that a quick typist's next word lands in its field.
  // On the parent, so that htmx has sent the words before the field is left.
  form.parentElement.addEventListener("submit", ({ target }) => {
    if (target !== form) return;
    const willBeAsked = form.querySelector("[data-online]") && !form.elements.replace;
    if (isEmpty() || !willBeAsked) next?.elements.words.focus();
  });

  field.addEventListener("blur", () => {
    if (document.activeElement === field) return; // she only went to another window
    const keepsOnlineWork = form.elements.replace && !form.matches(".htmx-request");
    if (isEmpty() || keepsOnlineWork) field.defaultValue = field.value;
    else if (field.value !== sent) htmx.trigger(form, "left");
  });

  form.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (field.value !== sent) withdrawQuestion();
    if (!detail.successful) {
      const notice = document.createElement("p");
      notice.className = "notice error";
      notice.dataset.attention = "";
      notice.textContent = form.closest("[data-unsent]").dataset.unsent;
      verdict.replaceChildren(notice);
      sent = undefined;
    }
    const needsAttention = Boolean(verdict.querySelector("[data-attention]"));
    field.setAttribute("aria-invalid", needsAttention);
    if (!needsAttention) field.defaultValue = sent;
  });
}

sheets.forEach((form, index) => startSheet(form, sheets[index + 1]));
