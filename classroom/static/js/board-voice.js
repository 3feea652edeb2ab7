// Speaking a dictated word. Only a voice on the device is used: any other sends the word away.
function localVoice(language) {
  const voices = (window.speechSynthesis?.getVoices() ?? []).filter((voice) => voice.localService);
  const speaks = (prefix) => voices.find((voice) => voice.lang.replace("_", "-").startsWith(prefix));
  return speaks(language === "en" ? "en-US" : language) ?? speaks(language.slice(0, 2));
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
