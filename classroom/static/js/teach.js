// Teaching from the front. The page holds every rung, so only marking a word needs the network.
import { element, plainTiles } from "./board-draw.js";
import { canSpeak, speak, whenVoicesChange } from "./board-voice.js";
import "./full-screen.js";
import { drawAttempt, drawLadder } from "./teach-ladder.js";

const byId = (id) => document.getElementById(id);
const root = byId("board");
const says = root.dataset;
const { ladders } = JSON.parse(byId("taught").textContent);
const input = byId("call").elements.word;
const SPEAK_AFTER_MS = 1600; // the class watches the tiles first
const MARKING_MS = 15_000;

let number, rungs, at; // the ladder, its rungs as it now goes, and the last that is revealed
let speaking;
let turn = 0; // counts what she does, so that a late verdict is dropped

const asked = () => rungs[at + 1]?.asked;
const lastAsked = () => rungs.filter((rung) => rung.asked).length;
const isPressed = (id) => byId(id).getAttribute("aria-pressed") === "true";
const isDictated = () => Boolean(asked()?.speak && !asked().clue && !asked().picture);
const say = (word) => word && speak(word, says.language);

function showVerdict(tone, text) {
  byId("verdict").replaceChildren(text ? element("p", `notice ${tone}`, text) : "");
}

function showQuestion() {
  const rung = asked();
  const ask = says.ask.replace("{start}", () => rungs[0].shown).replace("{end}", () => rungs[rungs.length - 1].shown);
  const task = !rung ? says.done : rung.read ? says.read : isDictated() ? says.listen : ask;
  const clue = byId("clue");
  clue.textContent = rung?.clue || task;
  clue.lang = rung?.clue ? says.language : root.lang;
  clue.classList.toggle("lengthy", clue.textContent.length > 60);
  byId("note").textContent = rung ? rung.note || says.moves : "";
  const picture = rung ? rung.picture : says.cheering;
  byId("picture").hidden = !picture;
  if (picture) byId("picture").src = picture;
  const hasVoice = canSpeak(says.language);
  byId("listen").hidden = !(rung?.speak && hasVoice);
  byId("sound").hidden = !(hasVoice && rungs.some((each) => each.asked?.speak));
  // With no voice she must say the word herself, so she is shown it, too small for the class.
  const mustSay = isDictated() && !(hasVoice && isPressed("sound"));
  byId("peeked").textContent = rung && (mustSay || isPressed("peek")) ? rungs[at + 1].shown : "";
}

function show(moves = false) {
  turn++;
  input.value = "";
  if (!asked() && document.activeElement === input) root.focus(); // a disabled field swallows keys
  input.disabled = !asked();
  showQuestion();
  showVerdict("unseen", moves && rungs[at].shown);
  drawLadder(rungs, at, moves);
  const forward = byId("forward");
  forward.firstChild.textContent = forward.dataset[asked() ? "reveal" : number + 1 < ladders.length ? "next" : "again"];
  if (byId("choice")) byId("choice").selectedIndex = number;
  // A reload comes back to this rung, or to where the class left the key.
  const strays = rungs.findIndex((rung, position) => rung.word !== ladders[number].rungs[position]?.word);
  history.replaceState({ number, rung: strays > 0 ? Math.min(at, strays - 1) : at }, "");
  clearTimeout(speaking);
  if (!isPressed("sound")) return;
  if (moves && rungs[at].asked.read) say(rungs[at].word);
  if (isDictated()) speaking = setTimeout(say, moves ? SPEAK_AFTER_MS : 0, asked().speak);
}

function open(index, position = 0) {
  number = index;
  rungs = ladders[number].rungs;
  at = Math.min(position, lastAsked());
  show();
}

function forward() {
  if (!asked()) return open((number + 1) % ladders.length);
  at++;
  show(true);
}

function back() {
  if (!at) return number && open(number - 1, Infinity);
  if (!--at) rungs = ladders[number].rungs;
  show();
}

async function fetchMark(word) {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), MARKING_MS);
  const revealed = rungs.slice(1, at + 1).map((rung) => rung.word);
  try {
    const response = await fetch(says.calls, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": input.form.elements.csrfmiddlewaretoken.value },
      body: JSON.stringify({ ladder: ladders[number].ladder, revealed, word }),
      signal: abort.signal,
    });
    const answer = await response.json();
    if (response.ok) return answer;
    if ([409, 429].includes(response.status)) return { verdict: { tone: "info", text: answer.detail } };
  } catch {}
  return { verdict: { tone: "info", text: says.offline } };
}

async function markCall(event) {
  event.preventDefault();
  const word = input.value.trim();
  if (!word) return;
  const mine = ++turn;
  input.value = "";
  const { verdict, tiles = [], rungs: taken } = await fetchMark(word);
  if (mine !== turn) return;
  const typedSince = input.value;
  if (taken) {
    rungs = taken;
    forward();
  } else {
    drawAttempt(tiles, verdict.tone);
  }
  showVerdict(verdict.tone, verdict.text);
  if (typedSince && asked()) {
    input.value = typedSince;
    showTyping();
  }
}

// No letter is projected until its word has been marked, since it may be a rude one.
const showTyping = () => drawAttempt(plainTiles([...input.value.trim()].map(() => "•")), "typing");

function toggle(id) {
  byId(id).setAttribute("aria-pressed", !isPressed(id));
  clearTimeout(speaking);
  showQuestion();
}

const hear = () => say(asked()?.speak);
const peek = () => toggle("peek");
// A clicker sends the page or arrow keys, and "." from its third button.
const KEYS = { " ": forward, ArrowRight: forward, ArrowDown: forward, PageDown: forward, ArrowLeft: back, ArrowUp: back, PageUp: back, ".": hear, "?": peek };

addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isShortcut = event.metaKey || event.ctrlKey !== event.altKey; // both together are AltGr
  if (isShortcut || event.isComposing) return;
  const isOwnKey = target.matches("select") ? !key.startsWith("Page") : key === " " && target.matches("button");
  if (isOwnKey) return;
  if (input.value && !key.startsWith("Page")) {
    if (key === "Escape") show();
    if (target === input) return;
  }
  if (KEYS[key]) {
    event.preventDefault();
    if (!event.repeat) KEYS[key](); // a key that is held would give the whole ladder away
  } else if (key.length === 1 || key === "Dead") {
    input.focus();
  }
});

// After a click or a choice, Space must reveal again, and not press the same control.
addEventListener("click", ({ target, detail }) => detail && target.closest("button") && root.focus());
byId("choice")?.addEventListener("change", ({ target }) => {
  open(target.selectedIndex);
  root.focus();
});
byId("forward").addEventListener("click", forward);
byId("back").addEventListener("click", back);
byId("listen").addEventListener("click", hear);
byId("peek").addEventListener("click", peek);
byId("sound").addEventListener("click", () => toggle("sound"));
input.form.addEventListener("submit", markCall);
input.addEventListener("input", showTyping);

const resumed = ladders[history.state?.number] ? history.state : { number: Number(says.first) };
open(resumed.number, resumed.rung);
const redraw = () => {
  drawLadder(rungs, at);
  showTyping();
};
addEventListener("resize", redraw);
document.fonts.ready.then(redraw);
// Voices may arrive after the page has.
whenVoicesChange(() => {
  const couldSpeak = !byId("sound").hidden;
  showQuestion();
  if (!couldSpeak && isDictated()) hear();
});
