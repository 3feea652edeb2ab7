// What a page says, found from its markup. A passage is {element, parts}, and a part {text, language}.
// data-say="…" gives an element other words, and data-say="" silences it.
import { baseOf } from "./board-voice.js";

export const CONTROL = "a[href], button, summary";
const TEXT = "h1, h2, h3, h4, p, label, legend, .word, .figures > div";
// A voice knows the names of letters, not their sounds. #entry holds a reading step's word.
const SILENT = '[data-say=""], #entry, [data-grapheme], [data-key]:not([data-key=erase])';
const NO_TEXT = "[aria-hidden=true], script, noscript, svg, select, textarea, .aside.unseen";
// Hearing these would show up a slip in a test, or do half of a reading step.
const SECRET_WORD = "[data-unmarked] .rungs .word, .reads .rungs .word";

const { accent, blank, outOf, yourWord } = document.getElementById("speaker").dataset;
const { lang } = document.documentElement;
export const pageLanguage = accent && baseOf(accent) === lang ? accent : lang;
const ladderLanguage = (element) => element.closest("[data-language]")?.dataset.language || accent || lang;

export function isShown(element) {
  const isFolded = element.parentElement.matches("details:not([open])") && !element.matches("summary");
  const { display, visibility } = getComputedStyle(element);
  return !isFolded && visibility === "visible" && (element.getClientRects().length > 0 || display === "contents");
}
const wordOf = (word) => word.querySelector(".unseen")?.textContent ?? "";
const isWord = (text) => /[\p{L}\p{N}]/u.test(text);

// A sentence of the page may quote the ladder's words, or name those that the board shows.
function withLadderWords(text, element) {
  const language = ladderLanguage(element);
  const board = element.closest("[data-language]");
  if (!board || baseOf(language) === lang) return [{ text, language: pageLanguage }];
  const shown = [...board.querySelectorAll(".word")].map((word) => wordOf(word).toLowerCase());
  return text.split(/([“„«][^”“»]+[”“»]|\p{L}+)/u).map((piece) => {
    const isLadders = /^[“„«]/.test(piece) || shown.includes(piece.toLowerCase());
    return { text: piece, language: piece && isLadders ? language : pageLanguage };
  });
}

function textParts(shown, element) {
  const text = element.closest("[data-unmarked] #verdict") ? shown.replace(/[“„«].+[”“»]/, yourWord) : shown;
  const own = element.closest("main [lang], footer [lang]")?.lang;
  const language = own || (element.closest(".clue") && !element.closest(".move") && ladderLanguage(element));
  return text.split(/(_+)/).flatMap((piece) => {
    if (piece.startsWith("_")) return { text: ` ${blank} `, language: pageLanguage };
    return language ? { text: piece, language } : withLadderWords(piece.replace(/(\d) \/ (\d)/g, `$1 ${outOf} $2`), element);
  });
}

function partsOf(node) {
  if (node.nodeType === Node.TEXT_NODE && node.parentElement.matches("button small")) return []; // "−1" is also there in words
  if (node.nodeType === Node.TEXT_NODE) return textParts(node.data, node.parentElement);
  if (node.nodeType !== Node.ELEMENT_NODE || node.matches(`${SILENT}, ${NO_TEXT}, ${SECRET_WORD}`) || !isShown(node)) return [];
  if (node.matches(".word")) return [{ text: ` ${wordOf(node)}, `, language: ladderLanguage(node) }];
  const label = node.dataset.say ?? (node.matches(CONTROL) ? node.getAttribute("aria-label") : null);
  const secret = node.querySelector(SECRET_WORD);
  if (label) return textParts(secret ? label.split(" ").filter((word) => word !== wordOf(secret)).join(" ") : label, node);
  const parts = [...node.childNodes].flatMap(partsOf);
  return getComputedStyle(node).display === "inline" ? parts : [{ text: "\n" }, ...parts, { text: "\n" }];
}

// Neighbours in one language are said in one breath, with a pause where a line ends.
function joined(parts) {
  const runs = [];
  for (const { text, language } of parts) {
    const last = runs[runs.length - 1];
    if (last && (!isWord(text) || baseOf(language) === baseOf(last.language))) last.text += text;
    else if (isWord(text)) runs.push({ text, language });
  }
  const tidy = (text) => text.trim().replace(/([\p{L}\p{N}]) *\n/gu, "$1, ").replace(/\s+/g, " ").replace(/,$/, "");
  return runs.map(({ text, language }) => ({ text: tidy(text), language }));
}

export const passageOf = (element) => ({ element, parts: element.closest(SILENT) ? [] : joined(partsOf(element)) });
export const passageAround = (target) => target.closest(CONTROL) ?? target.closest(`${TEXT}, [data-say]`);

function readable(element) {
  // Of a ladder, only the rung to be answered is read. What is for screen readers alone is left to them.
  if (element.matches(`${SILENT}, ${NO_TEXT}, .unseen, .rung:not(#typing), .ladder, .brand, :disabled`) || !isShown(element)) return [];
  const hasOwnText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && isWord(node.data));
  return hasOwnText || element.matches(`${CONTROL}, ${TEXT}, [data-say]`) ? [element] : [...element.children].flatMap(readable);
}

// The title, what has just happened, the task, and last the clue, which the pupil must keep in mind.
function turnOf({ element }) {
  if (element.closest("h1")) return 0;
  if (element.closest("[role=status], [role=alert]")) return 1;
  return element.closest(".rungs") ? 3 : 2;
}

export function readPage() {
  const elements = ["main", ".top"].flatMap((name) => [...document.querySelectorAll(name)].flatMap(readable));
  const passages = elements.map(passageOf).filter(({ parts }) => parts.length);
  const texts = passages.filter(({ element }) => !element.matches(CONTROL) && element.closest("main"));
  return { texts: texts.sort((a, b) => turnOf(a) - turnOf(b)), controls: passages.filter(({ element }) => element.matches(CONTROL)) };
}
