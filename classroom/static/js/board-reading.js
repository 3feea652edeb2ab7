// A chain's reading step: the pupil sees the word, and picks which of three spoken words it is.
// Without a voice, or without choices, the rung is built from tiles like any other, and read aloud.
import { element, icon } from "./board-draw.js";
import { canSpeak, speak } from "./board-voice.js";

export function createReading(root, submit) {
  const panel = root.querySelector("#reading");
  if (!panel) return { show: (rung) => rung, submitChosen: () => false };
  const group = panel.querySelector("[role=group]");
  const form = root.querySelector("#entry");
  const input = form.elements.word;
  const { language } = root.dataset;
  let choices = [];
  let chosen = null;

  function choose(at) {
    chosen = at;
    [...group.children].forEach((button, index) => button.setAttribute("aria-pressed", index === at));
    if (at !== null) speak(choices[at], language);
  }

  function submitChosen() {
    if (chosen === null) return false;
    const word = choices[chosen];
    choose(null);
    submit({ word });
    return true;
  }

  function drawChoice(_word, at) {
    const button = element("button", "", icon("sound"), ` ${at + 1}`);
    button.setAttribute("aria-label", panel.dataset.choice.replace("{number}", at + 1));
    button.addEventListener("click", () => choose(at));
    return button;
  }

  form.addEventListener("submit", submitChosen);
  root.addEventListener("keydown", ({ key }) => choices[key - 1] && choose(key - 1));

  return {
    submitChosen,
    // Gives the rung as the entry is to show it.
    show(rung) {
      const picks = Boolean(rung?.read?.choices.length) && canSpeak(language);
      const offered = picks ? rung.read.choices : [];
      if (String(offered) !== String(choices)) {
        const hadFocus = group.contains(document.activeElement);
        choices = offered;
        group.replaceChildren(...choices.map(drawChoice));
        choose(null);
        if (hadFocus) input.focus({ preventScroll: true });
      }
      panel.hidden = !picks;
      input.readOnly = picks; // copying the letters would be no reading
      root.querySelector("#read-aloud").hidden = !rung?.read || picks;
      root.classList.toggle("reads", Boolean(rung?.read));
      root.classList.toggle("picks", picks);
      return picks ? { ...rung, tiles: rung.read.tiles, offered: undefined, carried: undefined, tried: undefined } : rung;
    },
  };
}
