// The preview of a class list: redrawing it without losing a change, and pairing rows with pupils.
const source = document.getElementById("source");
const preview = document.getElementById("preview");
const all = (selector) => [...preview.querySelectorAll(selector)];
const redraw = () => source.dispatchEvent(new Event("redraw"));

// An answer knows nothing of what she changed while it was on its way, so it is asked for again.
let changedSinceAsking = false;
let layoutWasOpen = false;
source.addEventListener("htmx:beforeRequest", () => (changedSinceAsking = false));
preview.addEventListener("input", () => (changedSinceAsking = true));
preview.addEventListener("htmx:beforeSwap", ({ detail }) => {
  layoutWasOpen = document.getElementById("layout")?.open;
  if (!changedSinceAsking) return;
  detail.shouldSwap = false;
  redraw();
});
preview.addEventListener("htmx:afterSwap", () => {
  if (layoutWasOpen) document.getElementById("layout")?.setAttribute("open", "");
  hidePaired();
});

preview.addEventListener("change", ({ target }) => {
  if (target.name.startsWith("layout-")) redraw();
  else hidePaired();
});

preview.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.matches("[data-pair]")) offerEveryone(button);
  if (button?.matches("[data-answer-all]")) answerAll(button.dataset.answerAll);
});

hidePaired();

function offerEveryone(button) {
  const select = button.parentNode.querySelector("select");
  const offered = new Set([...select.options].map(({ value }) => value));
  const everyone = document.getElementById("unlisted").content.cloneNode(true);
  const chosen = select.value;
  select.append(...[...everyone.children].filter(({ value }) => !offered.has(value)));
  Object.assign(select, { value: chosen, hidden: false, disabled: false });
  button.parentNode.querySelector(".badge")?.remove();
  button.remove();
  select.focus();
}

function answerAll(answer) {
  const selects = all(".question");
  const taken = new Set(selects.map(({ value }) => value));
  for (const select of selects.filter(({ value }) => !value)) {
    const suggestion = select.options[1].value;
    if (answer === "new") select.value = "new";
    else if (!taken.has(suggestion)) select.value = suggestion;
    taken.add(select.value);
  }
  changedSinceAsking = true;
  hidePaired();
}

// A pupil who is paired with a row is not missing from the list.
function hidePaired() {
  const ticked = all(".question").filter((select) => select.closest("tr").querySelector("[name=include]").checked);
  const paired = new Set(ticked.map(({ value }) => value));
  const boxes = all("[name=leave]");
  for (const box of boxes) box.parentNode.hidden = box.disabled = paired.has(box.value);
  if (boxes.length) document.getElementById("missing").hidden = boxes.every((box) => box.disabled);
}
