// The rung being typed: a real text field, so dead keys and screen readers work, shown as tiles.
import { drawWord, element } from "./board-draw.js";
import { spelledTiles, spelledWord } from "./board-spelling.js";

// Whether an event is the second half of a double press. Short, since pressing again may be meant.
const ECHO_MS = 350;
export const isEcho = (event, earlier) => Boolean(earlier) && event.timeStamp - earlier.timeStamp < ECHO_MS;

export function createEntry(root, submit) {
  const form = root.querySelector("#entry");
  const input = form.elements.word;
  const keys = root.querySelector("#keys");
  const offered = root.querySelector("#offered");
  const toggle = root.querySelector("#keys-toggle");
  const isSpelling = "spelling" in root.dataset;
  if (isSpelling) input.maxLength = 30;
  let rung = { tiles: [] };
  let picked = []; // grapheme tiles
  let lastSubmit;

  const typed = () => [...input.value.normalize("NFC").replace(/[\p{C}\s]/gu, "").toLowerCase()];
  const standing = () => rung.tiles.map((tile) => tile.text);
  const gaps = () => rung.tiles.filter((tile) => !tile.text).length;

  // Where all letters but one are filled in, that one is all a pupil needs to type.
  function boxes() {
    if (isSpelling) return [...spelledWord(standing(), typed())];
    const given = picked.length ? picked : typed();
    const fillsTheGap = given.length === 1 && gaps() === 1 && rung.tiles.length > 1;
    return fillsTheGap ? rung.tiles.map((tile) => tile.text || given[0]) : given;
  }

  function plainEntry() {
    const given = boxes();
    const caret = given.length || (gaps() === 1 ? rung.tiles.findIndex((tile) => !tile.text) : 0);
    return Array.from({ length: Math.max(rung.tiles.length, given.length) }, (_, at) => ({
      text: given[at] ?? rung.tiles[at]?.text,
      shown: at >= given.length,
      changed: rung.tiles[at]?.changed,
      // Typed letters take a box each, and so may run on into the silent one.
      silent: rung.tiles[at]?.silent && (at >= given.length || picked.length > 0 || given.length === rung.tiles.length),
      caret: at === caret,
    }));
  }

  function draw() {
    const tiles = isSpelling ? spelledTiles(standing(), typed()).map((tile, at) => ({ ...tile, changed: rung.tiles[at]?.changed })) : plainEntry();
    form.querySelector(".word").replaceWith(drawWord(tiles, "", rung.tiles.length || tiles.length > 1 ? "" : "line"));
  }

  function edited() {
    form.classList.remove("refused");
    draw();
  }

  function press(key) {
    const { selectionStart: from, selectionEnd: to } = input;
    if (key === "erase" && picked.length) picked.pop();
    else if (key === "erase") input.setRangeText("", from === to ? Math.max(0, from - 1) : from, to, "end");
    else if (input.value.length - (to - from) < input.maxLength) input.setRangeText(key, from, to, "end");
    edited();
  }

  function pick(grapheme) {
    input.value = "";
    if (picked.length < rung.tiles.length) picked.push(grapheme);
    root.querySelector("#built").textContent = picked.join(" ");
    edited();
  }

  function showKeys(shown) {
    keys.hidden = !shown;
    toggle?.setAttribute("aria-pressed", shown);
    input.inputMode = shown || !toggle ? "none" : "text"; // one keyboard at a time
  }

  function clear() {
    input.value = "";
    picked = [];
    edited();
  }

  input.addEventListener("input", () => {
    picked = [];
    edited();
  });
  // The tiles show no caret within the word, so a tap always means its end.
  input.addEventListener("click", () => input.setSelectionRange(input.value.length, input.value.length));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const given = boxes().map((box) => box.toLowerCase());
    const fields = rung.offered && (picked.length || typed().length === 1) ? { boxes: given } : { word: given.join("") };
    // A refused word is back in the field before a double Enter is over, and would count twice.
    if (!given.length || (form.classList.contains("refused") && isEcho(event, lastSubmit))) return;
    lastSubmit = event;
    clear();
    submit(fields);
  });
  root.addEventListener("click", (event) => {
    const { key, grapheme } = event.target.closest("button")?.dataset ?? {};
    if (key) press(key);
    if (grapheme) pick(grapheme);
  });
  root.addEventListener("mousedown", (event) => {
    if (event.target.closest("[data-key], [data-grapheme], [form=entry]")) event.preventDefault(); // keep the focus
  });
  toggle?.addEventListener("click", () => {
    showKeys(keys.hidden);
    input.focus();
  });
  showKeys(Boolean(toggle) && matchMedia("(pointer: coarse) and (min-width: 36rem)").matches);

  return {
    clear,
    // Whether there was a new word to enter.
    submitTyped() {
      const isNew = boxes().length > 0 && !form.classList.contains("refused");
      if (isNew) root.querySelector("[form=entry]").click();
      return isNew;
    },
    focus: () => input.focus({ preventScroll: true }),
    show(waitingRung) {
      if (String(waitingRung.offered) !== String(rung.offered)) {
        const tiles = (waitingRung.offered ?? []).map((grapheme) => {
          const button = element("button", "", grapheme.replace("-", "–"));
          button.dataset.grapheme = grapheme;
          return button;
        });
        const hadFocus = offered.contains(document.activeElement);
        offered.replaceChildren(...tiles);
        if (hadFocus) tiles[0]?.focus();
      }
      rung = waitingRung;
      const shown = rung.tiles.some((tile) => tile.text) ? rung.tiles.map((tile) => tile.text || "?") : [];
      root.querySelector("#entry-pattern").textContent = shown.join(" ");
      draw();
    },
    // Selected, so that the pupil sees what was refused and the next letter replaces it.
    refuse(word) {
      if (input.value || picked.length) return;
      if (!rung.offered) input.value = word;
      input.setSelectionRange(0, input.value.length);
      form.classList.add("refused");
      draw();
    },
  };
}
