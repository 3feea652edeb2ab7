// Speaking a dictated word. Only a voice on the device is used: any other sends the word away.

// Apple lists its joke and robot voices among the others, and Albert comes first. Their names are
// translated, so the voice's address is searched too.
const NOVELTY = new RegExp(
  "\\b(Albert|Bad ?News|Bahh|Bells|Boing|Bubbles|Cellos|Deranged|Good ?News|Hysterical|Jester|Organ|Princess|Superstar|" +
    "Trinoids|Whisper|Wobble|Zarvox|Fred|Junior|Kathy|Ralph|eloquence|Eddy|Flo|Grandma|Grandpa|Reed|Rocko|Sandy|Shelley)\\b",
);
const REFINED = /premium|enhanced|natural/i;
const APPLE_STANDARD = /\b(Samantha|Daniel|Anna|Thomas)\b/;

const fits = (pattern, voice) => pattern.test(`${voice.name} ${voice.voiceURI}`);

function localVoice(language) {
  const locale = new Intl.Locale(language).maximize(); // adds the usual region: US for en, DE for de
  const speaks = (voice, prefix) => voice.lang.replace("_", "-").startsWith(prefix);
  // Each merit outweighs all that follow it. Safari may call every voice the default.
  const merit = (voice) =>
    8 * speaks(voice, `${locale.language}-${locale.region}`) + 4 * Boolean(voice.default) + 2 * fits(REFINED, voice) + fits(APPLE_STANDARD, voice);
  return (window.speechSynthesis?.getVoices() ?? [])
    .filter((voice) => voice.localService && speaks(voice, locale.language) && !fits(NOVELTY, voice))
    .sort((a, b) => merit(b) - merit(a))[0];
}

export const canSpeak = (language) => Boolean(localVoice(language));
export const whenVoicesChange = (listener) => window.speechSynthesis?.addEventListener?.("voiceschanged", listener);

export function speak(word, language) {
  const voice = localVoice(language);
  if (!voice) return;
  const utterance = Object.assign(new SpeechSynthesisUtterance(word), { voice, lang: voice.lang, rate: 0.8 });
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}
