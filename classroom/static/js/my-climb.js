// Tells the server which languages this device cannot speak, so that it deals nothing by ear in them.
import { canSpeak } from "./board-voice.js";

const field = document.querySelector("[name=no_voice]");
const languages = field.dataset.languages.trim().split(" ");
const note = () => (field.value = languages.filter((language) => !canSpeak(language)).join(" "));

note(); // a browser begins to load its voices when it is first asked for them
field.form.addEventListener("submit", note);
