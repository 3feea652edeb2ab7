// The rung being typed: a real text field, so dead keys and screen readers work, shown as tiles.
import { drawWord, element } from "./board-draw.js";
import { builtTiles, chooseBox, firstDraft, placeTile } from "./board-building.js";
import { spelledTiles, spelledWord } from "./board-spelling.js";

// Whether an event is the second half of a double press. Short, since pressing again may be meant.
const ECHO_MS = 350;
export const isEcho = (event, earlier) => Boolean(earlier) && event.timeStamp - earlier.timeStamp < ECHO_MS;

// `prompt` is called when Enter is pressed before anything has been changed.
export function createEntry(root, submit, prompt) {
  const form = root.querySelector("#entry");
  const input = form.elements.word;
  const keys = root.querySelector("#keys");
  const offered = root.querySelector("#offered");
  const toggle = root.querySelector("#keys-toggle");
  const isSpelling = "spelling" in root.dataset;
  if (isSpelling) input.maxLength = 30;
  let rung = { tiles: [] };
  let showing; // tells one rung, and one miss on it, from the next
  let drafts = []; // the word after each tap, so that a tap can be taken back
  let lastSubmit;

  const typed = () => [...input.value.normalize("NFC").replace(/[\p{C}\s]/gu, "").toLowerCase()];
  const standing = () => (rung.tried ?? rung.tiles).map((tile) => (tile.wrong ? "" : tile.text));
  const gaps = () => standing().filter((text) => !text).length;
  const draft = () => drafts[drafts.length - 1] ?? firstDraft(rung);
  const isTapping = () => Boolean(rung.offered) && !typed().length;
  const fillsGaps = () => isSpelling || (rung.tried && !rung.offered);

  // Where all boxes but one are filled in, that one is all a pupil needs to type.
  function fillsTheGap() {
    const isOneBox = typed().length === 1 || rung.offered?.includes(typed().join(""));
    return isOneBox && gaps() === 1 && standing().length > 1;
  }

  function boxes() {
    if (isTapping()) return draft().changed ? draft().boxes.filter(Boolean) : [];
    if (fillsGaps()) return [...spelledWord(standing(), typed())];
    return fillsTheGap() ? standing().map((text) => text || typed().join("")) : typed();
  }

  function plainEntry() {
    const given = boxes();
    const caret = given.length || (gaps() === 1 ? standing().indexOf("") : 0);
    return Array.from({ length: Math.max(rung.tiles.length, given.length) }, (_, at) => ({
      text: given[at] ?? standing()[at],
      shown: at >= given.length,
      changed: rung.tiles[at]?.changed,
      // Typed letters take a box each, and so may run on into the silent one.
      silent: rung.tiles[at]?.silent && (at >= given.length || given.length === rung.tiles.length),
      caret: at === caret,
    }));
  }

  function entryTiles() {
    if (isTapping()) return builtTiles(rung, draft());
    if (rung.tried && !typed().length) return rung.tried.map((tile, at) => ({ ...tile, kept: !tile.wrong, caret: at === standing().indexOf("") }));
    return fillsGaps() ? spelledTiles(standing(), typed()).map((tile, at) => ({ ...tile, changed: rung.tiles[at]?.changed })) : plainEntry();
  }

  function draw() {
    const tiles = entryTiles();
    form.querySelector(".word").replaceWith(drawWord(tiles, "", rung.tiles.length || tiles.length > 1 ? "" : "line"));
  }

  function edited() {
    form.classList.remove("refused", "shaken");
    draw();
  }

  function press(key) {
    const { selectionStart: from, selectionEnd: to } = input;
    if (key === "erase" && drafts.length) drafts.pop();
    else if (key === "erase") input.setRangeText("", from === to ? Math.max(0, from - 1) : from, to, "end");
    else if (input.value.length - (to - from) < input.maxLength) input.setRangeText(key, from, to, "end");
    edited();
  }

  function build(next) {
    input.value = "";
    if (JSON.stringify(next) !== JSON.stringify(draft())) drafts.push(next);
    root.querySelector("#built").textContent = next.boxes.join(" ");
    edited();
  }

  function showKeys(shown) {
    keys.hidden = !shown;
    toggle?.setAttribute("aria-pressed", shown);
    input.inputMode = shown || !toggle ? "none" : "text"; // one keyboard at a time
  }

  function clear() {
    input.value = "";
    drafts = [];
    edited();
  }

  input.addEventListener("input", () => {
    drafts = [];
    edited();
  });
  // The tiles show no caret within the word, so a tap always means its end.
  input.addEventListener("click", () => input.setSelectionRange(input.value.length, input.value.length));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const given = boxes().map((box) => box.toLowerCase());
    const fields = rung.offered && (isTapping() || fillsTheGap()) ? { boxes: given } : { word: given.join("") };
    if (!given.length && rung.offered && !isEcho(event, lastSubmit)) prompt();
    // A refused word is back in the field before a double Enter is over, and would count twice.
    if (!given.length || (form.classList.contains("refused") && isEcho(event, lastSubmit))) return;
    lastSubmit = event;
    clear();
    submit(fields);
  });
  root.addEventListener("click", (event) => {
    const { key, grapheme } = event.target.closest("button")?.dataset ?? {};
    if (key) press(key);
    if (grapheme) build(placeTile(rung, draft(), grapheme));
    const box = event.target.closest(".tiled #entry [data-box]")?.dataset.box;
    if (box && isTapping()) build(chooseBox(rung, draft(), Number(box)));
    if (box) input.focus({ preventScroll: true });
  });
  root.addEventListener("mousedown", (event) => {
    if (event.target.closest("[data-key], [data-grapheme], [form=entry], #entry .word")) event.preventDefault(); // keep the focus
  });
  toggle?.addEventListener("click", () => {
    showKeys(keys.hidden);
    input.focus();
  });
  showKeys(Boolean(toggle) && matchMedia("(pointer: coarse) and (min-width: 36rem)").matches);

  return {
    clear,
    // After a hint or an undo, it was a try at another rung.
    dropRefused: () => form.classList.contains("refused") && clear(),
    // Whether there was a new word to enter.
    submitTyped() {
      const isNew = boxes().length > 0 && !form.classList.contains("refused");
      if (isNew) root.querySelector("[form=entry]").click();
      return isNew;
    },
    focus: () => input.focus({ preventScroll: true }),
    show(waitingRung, position) {
      const next = JSON.stringify([position, waitingRung.offered, waitingRung.tried]);
      if (next !== showing) drafts = [];
      showing = next;
      root.classList.toggle("carries", Boolean(waitingRung.carried) && !waitingRung.tried);
      root.classList.toggle("tiled", Boolean(waitingRung.offered));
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
      const shown = standing().some(Boolean) ? standing().map((text) => text || "?") : [];
      root.querySelector("#entry-pattern").textContent = shown.join(" ");
      draw();
    },
    // Selected, so that the pupil sees what was refused and the next letter replaces it.
    refuse(word) {
      if (input.value || drafts.length) return;
      if (rung.tried || rung.offered) {
        form.classList.add("shaken");
        return draw();
      }
      input.value = word;
      input.setSelectionRange(0, input.value.length);
      form.classList.add("refused");
      draw();
    },
  };
}
