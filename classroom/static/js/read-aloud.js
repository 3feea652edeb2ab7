// Reads a pupil's page aloud: when the speaker is pressed, or by itself in a class that asks for that.
import { WORD_RATE, canSpeak, enqueue, hush, voiceFor, whenVoicesChange } from "./board-voice.js";
import { CONTROL, isShown, pageLanguage, passageAround, passageOf, readPage } from "./read-aloud-text.js";

const HOLD_MS = 600;
const SETTLE_MS = 60; // a redraw, its verdict and its word are gathered, then said in order
const VERDICT_MS = 1500; // how long the next word or clue waits for the verdict on the last
const NEWS = "[role=status], [role=alert], [aria-live], h1, h2, .task, .notice, #typing, #result";

const speaker = document.getElementById("speaker");
const isAutomatic = Boolean(document.querySelector("[data-read-aloud]"));
let isListening = isAutomatic; // buttons and sentences can be heard one by one
let hasSounded = false;
let hasActed = false; // since the last thing was said, which is then old news
let queue = []; // also keeps the utterances alive: a collected one never reports its end
let known = null; // the passages at the last look
let word = null; // dictated, and waiting for its turn
let unjudged = 0; // words with no verdict at the last look: offline, they are not waited for again
let isAskingForWord = false;
let settling, holding, held;

const sentence = (text) => ({ parts: [{ text, language: pageLanguage }] });
const wordsOf = ({ parts }) => parts.map(({ text }) => text).join(" ");
const countUnjudged = () => document.querySelectorAll(".rung.pending").length;
const canBeHeard = ({ parts }) => parts.some(({ language }) => canSpeak(language));

function lightUp(element) {
  document.querySelector(".being-read")?.classList.remove("being-read");
  element?.classList.add("being-read");
  speaker.setAttribute("aria-pressed", hasSounded && queue.length > 0);
}

function stop() {
  queue = [];
  hush();
  lightUp(null);
}

function say(passages, { interrupt = true, follow = false } = {}) {
  if (!passages.some(canBeHeard)) return;
  if (interrupt) stop();
  hasActed = false;
  for (const { element, parts, rate } of passages) {
    for (const { text, language } of parts.filter((part) => canSpeak(part.language))) {
      const utterance = enqueue(text, voiceFor(language), rate);
      queue.push(utterance);
      utterance.onstart = () => {
        if (!queue.includes(utterance)) return;
        hasSounded = true;
        speaker.classList.remove("inviting");
        lightUp(element);
        if (follow && !hasActed) element?.scrollIntoView({ block: "nearest" });
      };
      utterance.onend = utterance.onerror = () => {
        queue = queue.filter((each) => each !== utterance);
        if (!queue.length) lightUp(null);
      };
    }
  }
}

function takeWord() {
  const passages = word ? [{ parts: [word], rate: WORD_RATE }] : [];
  word = null;
  return passages;
}

// Only the board knows the word that it asks for, and it tells when its button is pressed.
function askedWord() {
  const button = document.getElementById("listen");
  isAskingForWord = true;
  if (button && isShown(button)) button.click();
  isAskingForWord = false;
  return takeWord();
}

function sayEverything() {
  const { texts, controls } = readPage();
  const tip = matchMedia("(pointer: coarse)").matches ? speaker.dataset.touchTip : speaker.dataset.keysTip;
  say([...texts, ...askedWord(), ...controls, sentence(tip)], { follow: true });
}

// Unasked, only the button that leads onward is named.
function sayNews() {
  const { texts, controls } = readPage();
  const onward = controls.find(({ element }) => element.matches(".primary:not([form])") || element.querySelector(".primary"));
  const passages = onward ? [...texts, onward] : texts;
  // A page that is redrawn says nothing twice, but the same slip gets the same verdict again.
  const isKnown = (passage) =>
    known.some((old) => wordsOf(old) === wordsOf(passage) && (old.element === passage.element || !passage.element.closest("#verdict")));
  const isNews = (passage) => passage.element.closest(NEWS) && !passage.element.closest("[role=timer]") && !isKnown(passage);
  const news = known ? passages.filter(isNews) : passages;
  known = passages;
  say([...news, ...takeWord()], { interrupt: hasActed });
}

function look() {
  settling = null;
  unjudged = countUnjudged();
  if (speaker.hidden) speaker.hidden = !Object.values(readPage()).flat().some(canBeHeard);
  document.body.classList.toggle("speaks", !speaker.hidden);
  document.body.classList.toggle("listening", isListening && !speaker.hidden);
  speaker.classList.toggle("inviting", isAutomatic && !hasSounded);
  if (isAutomatic && !speaker.hidden && !document.hidden) sayNews();
}

function lookSoon() {
  const delay = countUnjudged() > unjudged ? VERDICT_MS : SETTLE_MS;
  if (settling?.delay === delay) return;
  clearTimeout(settling?.timer);
  settling = { delay, timer: setTimeout(look, delay) };
}

function sayOne(element) {
  const passage = element && element !== speaker && passageOf(element);
  if (!isListening || !passage || !canBeHeard(passage)) return false;
  say([passage]);
  return true;
}

// A browser may stay silent until it is asked to speak from within a tap or a key press.
function catchUp({ isTrusted, target }) {
  if (!isTrusted || !isAutomatic || hasSounded || speaker.hidden || target.closest("a[href], #speaker")) return;
  hasSounded = true;
  const passages = [...readPage().texts, ...(document.querySelector("#typing .clue")?.textContent ? [] : askedWord())];
  say(target.closest("#listen") ? passages.slice(-1) : passages);
}

function listenToPresses() {
  const letGo = () => clearTimeout(holding);
  addEventListener("pointerdown", ({ target, button }) => {
    letGo();
    [hasActed, held] = [true, null];
    const control = target.closest(CONTROL);
    if (control && !button) holding = setTimeout(() => (held = sayOne(control) ? control : null), HOLD_MS);
  }, true);
  addEventListener("pointercancel", letGo, true);
  addEventListener("pointerup", () => {
    letGo();
    if (held && !hasSounded) sayOne(held);
  }, true);
  // A long touch would open the browser's menu, sometimes before the hold is over.
  addEventListener("contextmenu", (event) => {
    const control = event.target.closest(CONTROL);
    if (event.pointerType !== "touch" || !control || !(held || sayOne(control))) return;
    letGo();
    held = control;
    event.preventDefault();
  });
  addEventListener("click", (event) => {
    if (!event.isTrusted) return;
    if (held?.contains(event.target)) {
      held = null;
      event.preventDefault();
      return event.stopImmediatePropagation();
    }
    const around = passageAround(event.target);
    if (isAutomatic && !hasSounded) catchUp(event);
    else if (around && !around.matches(CONTROL)) sayOne(around);
  }, true);

  addEventListener("keydown", (event) => {
    [hasActed, held] = [true, null];
    if (event.key === "Escape") stop();
    else if (event.key?.length === 1) catchUp(event);
  }, true);
  addEventListener("keyup", ({ key, target }) => key === "Tab" && sayOne(target.closest(CONTROL) ?? target.labels?.[0]));
}

function start() {
  speaker.addEventListener("click", () => {
    isListening = true;
    document.body.classList.add("listening");
    if (speaker.getAttribute("aria-pressed") === "true") stop();
    else sayEverything();
  });
  speaker.addEventListener("mousedown", (event) => event.preventDefault()); // the pupil goes on typing
  addEventListener("dictate", (event) => {
    if (!isAutomatic && !isAskingForWord) return stop();
    event.preventDefault();
    word = event.detail;
    if (!isAskingForWord && known) lookSoon();
  });
  // The browser's own dialog is no part of the markup.
  const ask = window.confirm.bind(window);
  window.confirm = (question) => {
    if (isListening) say([sentence(question)]);
    return ask(question);
  };
  listenToPresses();
  addEventListener("DOMContentLoaded", watchPage); // by then the page's own scripts have drawn it
}

function watchPage() {
  const changes = { subtree: true, childList: true, characterData: true, attributeFilter: ["hidden", "data-say"] };
  new MutationObserver(() => (isAutomatic || speaker.hidden) && lookSoon()).observe(document.querySelector("main"), changes);
  whenVoicesChange(lookSoon);
  document.addEventListener("visibilitychange", () => (document.hidden ? stop() : lookSoon()));
  addEventListener("pagehide", stop); // or the voice would go on over the next page
  look();
}

if (window.speechSynthesis && document.body.matches(".child")) start();
