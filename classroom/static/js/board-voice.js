// Choosing a voice, and speaking with it. Only one on the device is used: any other sends the text away.

// Apple lists its joke and robot voices among the others, and Albert comes first. Their names are
// translated, so the voice's address is searched too.
const NOVELTY = new RegExp(
  "\\b(Albert|Bad ?News|Bahh|Bells|Boing|Bubbles|Cellos|Deranged|Good ?News|Hysterical|Jester|Organ|Princess|Superstar|" +
    "Trinoids|Whisper|Wobble|Zarvox|Fred|Junior|Kathy|Ralph|eloquence|Eddy|Flo|Grandma|Grandpa|Reed|Rocko|Sandy|Shelley)\\b",
);
const REFINED = /premium|enhanced|natural/i;
const APPLE_STANDARD = /\b(Samantha|Daniel|Anna|Thomas)\b/;

const fits = (pattern, voice) => pattern.test(`${voice.name} ${voice.voiceURI}`);

export const baseOf = (language) => language.split(/[-_]/)[0];

// The best comes first.
export function voicesFor(language) {
  const locale = new Intl.Locale(language).maximize(); // adds the usual region: US for en, DE for de
  const hasAccent = (voice) => voice.lang.replace("_", "-").startsWith(`${locale.language}-${locale.region}`);
  // Each merit outweighs all that follow it. Safari may call every voice the default.
  const merit = (voice) => 8 * hasAccent(voice) + 4 * Boolean(voice.default) + 2 * fits(REFINED, voice) + fits(APPLE_STANDARD, voice);
  return (window.speechSynthesis?.getVoices() ?? [])
    .filter((voice) => voice.localService && baseOf(voice.lang) === locale.language && !fits(NOVELTY, voice))
    .sort((a, b) => merit(b) - merit(a));
}

// `name` is the class's choice, which this device or this language may lack.
export function voiceFor(language, name = document.querySelector("[data-voice]")?.dataset.voice) {
  const voices = voicesFor(language);
  return voices.find((voice) => name && voice.name === name) ?? voices[0];
}

export const canSpeak = (language) => Boolean(voiceFor(language));
export const whenVoicesChange = (listener) => window.speechSynthesis?.addEventListener?.("voiceschanged", listener);
export const hush = () => window.speechSynthesis?.cancel();

export const WORD_RATE = 0.8;

// Speaks after whatever is being said.
export function enqueue(text, voice, rate = 0.9) {
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, rate });
  speechSynthesis.speak(utterance);
  return utterance;
}

// Dictates a word. While the page is being read aloud, read-aloud.js takes it and gives it its turn.
export function speak(word, language) {
  const voice = voiceFor(language);
  if (!voice || !dispatchEvent(new CustomEvent("dictate", { cancelable: true, detail: { text: word, language } }))) return;
  hush();
  enqueue(word, voice, WORD_RATE);
}
