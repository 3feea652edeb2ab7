// The class's voice: offers those of this device, and lets the teacher hear them.
import { baseOf, enqueue, hush, voiceFor, voicesFor, whenVoicesChange } from "./board-voice.js";

const picker = document.getElementById("voice-picker");
const select = picker.querySelector("select");
const button = picker.querySelector("button");
const { lexicon, pageLanguage, elsewhere } = picker.dataset;
const languages = baseOf(lexicon) === pageLanguage ? [lexicon] : [lexicon, pageLanguage];
const [best, stored] = select.options;
const languageNames = new Intl.DisplayNames(document.documentElement.lang, { type: "language" });

function accentOf(voice) {
  const [language, region] = voice.lang.split(/[-_]/);
  return languageNames.of(/^[A-Z]{2}$/.test(region) ? `${language}-${region}` : language);
}

const offered = () => languages.flatMap(voicesFor);
const chosen = () => offered().find((voice) => voice.name === select.value) ?? voiceFor(lexicon, "") ?? offered()[0];

function fill() {
  const { value } = select;
  const voices = offered();
  const groups = new Map();
  // Apple lists a voice once for each quality, under one name.
  for (const voice of voices.filter(({ name }, at) => voices.findIndex((each) => each.name === name) === at)) {
    const label = accentOf(voice);
    if (!groups.has(label)) groups.set(label, Object.assign(document.createElement("optgroup"), { label }));
    groups.get(label).append(new Option(voice.name, voice.name));
  }
  // She may have chosen it on the pupils' tablet, and saving here must not lose it.
  const isElsewhere = stored && !voices.some((voice) => voice.name === stored.value);
  if (isElsewhere) stored.text = elsewhere.replace("{name}", () => stored.value);
  select.replaceChildren(best, ...(isElsewhere ? [stored] : []), ...groups.values());
  select.value = value;
  if (select.selectedIndex < 0) select.value = "";
  button.hidden = !voices.length;
  document.getElementById("no-voice").hidden = voices.length > 0;
}

function hear() {
  const voice = chosen();
  if (!voice) return;
  hush();
  enqueue(picker.querySelector(`[data-sample=${baseOf(voice.lang)}]`).textContent, voice);
}

button.addEventListener("click", hear);
select.addEventListener("change", hear);
whenVoicesChange(fill);
fill();
