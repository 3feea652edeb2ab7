// Keeps the preview in step with the form. Without this, a button does the same.
const form = document.getElementById("print");
const updateButton = document.getElementById("update-preview");
const printButton = document.getElementById("print-preview");
const status = document.getElementById("preview-status");
const notes = document.getElementById("preview-notes");
const frames = document.querySelector(".frames");
const TYPING_PAUSE = 350;
let shown = frames.querySelector("iframe");
let loading, timer;
let count = 0;

// Each preview loads in a new frame: the old one stays in sight, and Back gains no steps.
function update() {
  clearTimeout(timer);
  loading?.remove();
  const frame = (loading = shown.cloneNode());
  frame.name = updateButton.formTarget = `preview-${++count}`;
  frame.className = "loading";
  frames.append(frame);
  frame.addEventListener("load", () => {
    if (frame.contentDocument?.URL !== "about:blank" && frame === loading) show(frame);
  });
  updateButton.click();
  form.dispatchEvent(new Event("previewing"));
}

function show(frame) {
  const page = frame.contentDocument;
  page?.defaultView.scrollTo(0, shown.contentDocument?.defaultView.scrollY ?? 0);
  shown.remove();
  [shown, loading] = [frame, undefined];
  frame.className = "";
  const refused = !page || "refused" in page.body.dataset;
  printButton.disabled = refused;
  status.textContent = refused ? (page?.body.textContent ?? "") : "";
  if (!refused) showNotes([...page.querySelectorAll("aside")].map((note) => note.textContent));
}

function showNotes(texts) {
  if (texts.join("") === notes.textContent) return; // or a screen reader would repeat them
  const notice = (textContent) => Object.assign(document.createElement("p"), { className: "notice warning", textContent });
  notes.replaceChildren(...texts.map(notice));
}

// All that the PDF depends on. The fields that ask for new ladders wait for their buttons.
const isPreviewed = (event) => event.target.closest("[data-previewed]");
form.addEventListener("input", (event) => {
  if (!isPreviewed(event)) return;
  clearTimeout(timer);
  timer = setTimeout(update, event instanceof InputEvent ? TYPING_PAUSE : 0);
});
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input") || !isPreviewed(event)) return;
  event.preventDefault(); // Enter in the title must not press "Find new ladders"
  update();
});
printButton.addEventListener("click", () => shown.contentWindow.print());

updateButton.hidden = true;
printButton.hidden = false;
printButton.disabled = true;
form.addEventListener("resumed", update); // see drafts.js
if (!form.hasAttribute("aria-busy")) update();
