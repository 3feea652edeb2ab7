// A pupil's password page: tapped pictures fill the slots, and nothing stays for the next pupil.
const LOOK_MS = 600; // long enough to see the last picture land, and to take it back

function startPictures(form) {
  const slots = [...form.querySelectorAll(".slot")];
  const takeBack = form.querySelector(".take-back");
  const status = form.querySelector("[role=status]");
  let chosen = [];
  let sending;

  function choose(pictures, said = "") {
    clearTimeout(sending);
    chosen = pictures;
    slots.forEach((slot, index) => {
      if (!chosen[index]) slot.replaceChildren();
      else if (!slot.firstChild) slot.append(chosen[index].querySelector("img").cloneNode());
    });
    form.elements.answer.value = chosen.map((button) => button.value).join(" ");
    takeBack.setAttribute("aria-disabled", !chosen.length); // `disabled` would drop the focus
    status.textContent = said;
    if (chosen.length === slots.length) sending = setTimeout(() => form.submit(), LOOK_MS);
  }

  function undo() {
    if (chosen.length) choose(chosen.slice(0, -1), takeBack.dataset.said);
  }

  form.querySelector(".pictures").addEventListener("click", (event) => {
    const button = event.target.closest("button");
    // No password has a picture twice, so a double tap counts once.
    if (!button || chosen.includes(button) || chosen.length === slots.length) return;
    const said = status.dataset.said.replace("{number}", chosen.length + 1).replace("{picture}", button.textContent);
    choose([...chosen, button], said);
  });
  takeBack.addEventListener("click", undo);
  addEventListener("keydown", (event) => event.key === "Backspace" && undo());
  addEventListener("pagehide", () => choose([]));
}

const pictureForm = document.querySelector(".picture-password");
if (pictureForm) startPictures(pictureForm);

// Back may bring this page out of the browser's memory, just as it was left.
addEventListener("pagehide", () => document.getElementById("answer")?.form.reset());
addEventListener("pageshow", (event) => event.persisted && location.reload());
