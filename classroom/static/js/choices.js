// Tells the style sheets what is chosen in a form, which Safari 15.0 has no selector for.
// An element with data-follows="kind source" gets data-kind and data-source: the values chosen
// within it, or "". A radio button's label gets data-choice, and is-checked while it is.
function mirror() {
  for (const part of document.querySelectorAll("[data-follows]")) {
    for (const name of part.dataset.follows.split(" ")) {
      part.dataset[name] = part.querySelector(`[name=${name}]:is(select, :checked, [type=hidden])`)?.value ?? "";
    }
  }
  for (const radio of document.querySelectorAll("label > [type=radio]")) {
    radio.parentNode.dataset.choice = radio.value;
    radio.parentNode.classList.toggle("is-checked", radio.checked);
  }
}

// On the window, so after any listener that changes other fields. Back refills a form by pageshow.
for (const name of ["change", "pageshow", "htmx:afterSettle"]) addEventListener(name, mirror);
addEventListener("resumed", mirror, { capture: true }); // see drafts.js
mirror();
