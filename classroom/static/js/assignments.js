// Choices that suggest other choices. The forms work without this, and the server checks all.
const words = (text) => (text ?? "").split(" ");

function follow({ target }) {
  const fields = target.form?.elements;
  if (!fields) return;
  if (target.name === "lexicon" && fields.keep_accents) {
    fields.keep_accents.checked = words(target.dataset.accented).includes(target.value);
  } else if (target.name === "mode") {
    fields.hints.checked = target.value !== "test";
  } else if (target.name === "spelling_list") {
    const isHers = [...target.options].every((each) => each.dataset.words !== fields.spelling.value);
    if (target.value || !isHers) fields.spelling.value = target.selectedOptions[0].dataset.words;
  }
}

document.addEventListener("change", follow);

// Clues that are typed but not yet saved travel with whatever leaves the page.
const clueFields = () => [...document.querySelectorAll(".clues input[form=ladders]")];
const typedClues = () => JSON.stringify(clueFields().map((clue) => clue.value));
let sentClues;

function hasUnsavedClues() {
  const isEdited = clueFields().some((clue) => clue.value !== clue.defaultValue);
  return isEdited && typedClues() !== sentClues;
}

document.addEventListener("formdata", ({ target, formData }) => {
  if (!("bringsClues" in target.dataset)) return;
  for (const clue of clueFields()) formData.set(clue.name, clue.value);
  sentClues = typedClues();
});

// A link waits for the save, so that the next page already knows the clues.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='/']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || !hasUnsavedClues()) return;
  event.preventDefault();
  const form = document.getElementById("ladders");
  form.elements.next.value = link.getAttribute("href");
  form.submit();
  form.elements.next.value = "";
});

window.addEventListener("pagehide", () => {
  const form = document.getElementById("ladders");
  if (hasUnsavedClues()) navigator.sendBeacon(form.action, new FormData(form));
});
