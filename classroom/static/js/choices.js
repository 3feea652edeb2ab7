// Tells the style sheets what is chosen in a form, which Safari 15.0 has no selector for.
// An element with data-follows="level" gets data-level: the value chosen within it, or "".
// Within it, one with data-when="colour=red,blue size!=small | shape=round" is is-unchosen unless
// all of one alternative holds. A radio button's label is is-checked while the button is.
const chosen = (part, name) => part.querySelector(`[name=${name}]:is(select, :checked, [type=hidden])`)?.value;

function holds(part, condition) {
  const [, name, not, values] = condition.match(/(\w+)(!?)=(.*)/);
  const value = chosen(part, name);
  return value === undefined || values.split(",").includes(value) !== Boolean(not);
}

function showChosen(part) {
  for (const element of part.querySelectorAll("[data-when]")) {
    const alternatives = element.dataset.when.split(" | ");
    const isChosen = alternatives.some((all) => all.split(" ").every((condition) => holds(part, condition)));
    element.classList.toggle("is-unchosen", !isChosen);
    // A choice that goes out of sight gives way to the first that is on offer.
    const radio = !isChosen && element.matches("label") && element.querySelector(":checked");
    if (radio) radio.checked = false;
  }
  const orphans = [...part.querySelectorAll("label[data-when]:not(.is-unchosen) > [type=radio]")];
  const first = orphans.find((radio) => chosen(part, radio.name) === undefined);
  if (!first) return;
  first.checked = true;
  showChosen(part);
}

function mirror() {
  for (const part of document.querySelectorAll("[data-follows]")) {
    showChosen(part);
    for (const name of part.dataset.follows.match(/\w+/g) ?? []) part.dataset[name] = chosen(part, name) ?? "";
  }
  for (const radio of document.querySelectorAll("label > [type=radio]")) {
    radio.parentNode.classList.toggle("is-checked", radio.checked);
  }
}

// On the window, so after any listener that changes other fields. Back refills a form by pageshow.
for (const name of ["change", "pageshow", "htmx:afterSettle"]) addEventListener(name, mirror);
addEventListener("resumed", mirror, { capture: true }); // see drafts.js
mirror();
