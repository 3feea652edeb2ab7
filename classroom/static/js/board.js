// The ladder board. It draws what the server says (see board.py) and knows no rule of the game.
// `act` is called with {action: "word" | "back" | a button's data-action, word, boxes, position, upward}.
// It tells the page what happens by events that bubble: board:drawn {done, total}, board:fit,
// board:miss and board:finished {solved}. A test has no fit or miss, which would mark it.
import { drawWord, element, icon, plainTiles } from "./board-draw.js";
import { createEnds } from "./board-ends.js";
import { createEntry, isEcho } from "./board-entry.js";
import { drawPicture } from "./board-picture.js";
import { createReading } from "./board-reading.js";
import { canSpeak, speak, whenVoicesChange } from "./board-voice.js";

const DOUBLE_TAP_MS = 800;
const STUCK_MS = 30_000; // on one rung, or so many misses, and the simple board offers help
const STUCK_MISSES = 2;
const LONG_WORD = 9; // from here on, clues go below the boxes
const LINE_BOXES = 10; // the room for a word whose length is not told
const BROAD_REM = 30; // room for clues beside the ladder
// A phone has no room for the dock beside the ladder, and on a tablet held sideways the letters fill it.
const phone = matchMedia("(max-width: 35.99rem)");
const sideways = matchMedia("(min-width: 56rem) and (max-height: 56rem)");

export function createBoard(root, act) {
  const text = root.dataset;
  const find = (id) => root.querySelector(`#${id}`);
  const setWords = "setWords" in text; // each rung has one right word, clued or dictated
  const typing = find("typing");
  let state, pending, offline, rungs, current, spoken, isUnheard, resting, lastPress;
  let stuckOn, stuckTimer, misses;
  let chosen = null; // the rung that the pupil has skipped to

  function submit(fields) {
    const position = setWords ? { position: current } : ends.eventFields();
    chosen = current + 1;
    rest();
    act({ action: "word", ...fields, ...position });
  }
  const entry = createEntry(root, submit, sayAgain);
  const ends = createEnds(root, () => redraw());
  const reading = createReading(root, submit);

  // The second half of a double tap must not take a hint or hand the ladder in.
  function rest() {
    const buttons = root.querySelectorAll("[data-action]");
    const wake = () => buttons.forEach((button) => button.removeAttribute("aria-disabled"));
    buttons.forEach((button) => button.setAttribute("aria-disabled", "true"));
    clearTimeout(resting);
    resting = setTimeout(wake, DOUBLE_TAP_MS);
  }

  // Without the server, only the board can tell a pupil that the ladder has reached its end word.
  function seemsAtEnd() {
    const sensitivity = "folded" in text ? "base" : "accent";
    const top = rungs[rungs.length - 1].word;
    return offline && state.goal && rungs.length > (state.goal.earliest ?? 1) && !top.localeCompare(state.goal.word, "en", { sensitivity });
  }

  // The server's rungs, with the events that it has not yet seen laid over them.
  function expectedRungs() {
    const upper = [...state.rungs];
    ends.begin(state);
    for (const { action, word, boxes, position, upward } of pending) {
      const all = ends.part(upper, Boolean(upward));
      const at = position ?? all.length;
      if (action === "word") all[at] = { ...all[at], word: word ?? boxes.join(""), tiles: plainTiles(boxes ?? word), pending: true };
      if (action === "back" && !setWords) all.length = Math.min(all.length, at + 1);
      if (action === "back" && setWords) all[at] = { ...all[at], word: "", faulty: false, tiles: plainTiles(all[at].tiles.map(() => "")) };
      if (offline || "unmarked" in text) ends.join(upper);
    }
    return upper;
  }

  function nextEmpty(from) {
    const empty = [...rungs.keys()].filter((at) => at && !rungs[at].word);
    return empty.find((at) => at >= from) ?? empty[0] ?? null;
  }

  function goBack(position) {
    chosen = position;
    act({ action: "back", position, word: ends.part(rungs)[position].word, ...ends.eventFields() });
  }

  function skipTo(position) {
    chosen = position;
    entry.clear();
    redraw();
  }

  function tapOn(rung, at, isLower) {
    if (isLower !== ends.upward) return ends.tapToTurn(rung, isLower);
    if (!setWords) return at < ends.part(rungs).length - 1 && [text.backTo.replace("{word}", rung.word), goBack];
    if (!rung.word) return "dictated" in text ? null : [text.answerRung.replace("{number}", at), skipTo];
    return ("unmarked" in text || rung.faulty) && !rung.given && !rung.final && [text.change.replace("{word}", rung.word), goBack];
  }

  function drawRung(rung, at, open, isLower = false) {
    const [label, tap] = (open && tapOn(rung, at, isLower)) || [];
    const shown = rung.word ? rung.tiles : rung.tiles.map((tile) => ({ ...tile, shown: true }));
    let word = drawWord(shown, rung.word, (rung.tiles.length ? "" : "line ") + (rung.given ? "given" : ""));
    if (tap) {
      word = element("button", "", word);
      word.setAttribute("aria-label", label);
      word.addEventListener("click", () => {
        tap(at);
        entry.focus();
      });
    }
    const sign = (rung.pending && "clock") || (rung.faulty && "cross");
    const note = rung.pending ? text.waiting : rung.faulty && rung.note;
    return element(
      "li",
      ["rung", rung.pending && "pending", rung.faulty && "faulty", sign && "noted"].filter(Boolean).join(" "),
      drawPicture(element("div", "place", word), rung, text),
      rung.clue && element("p", "clue", rung.clue, !rung.word && rung.note && element("span", "move", rung.note)),
      sign && element("p", "note", icon(sign), " ", note),
    );
  }

  function drawResult(result) {
    find("result").hidden = !result;
    if (!result) return;
    find("result").classList.toggle("solved", result.solved);
    find("result-headline").textContent = result.headline;
    find("result-note").textContent = result.note;
    find("result-figures").hidden = root.classList.contains("simple");
    const figures = result.figures.map(({ label, value }) => element("div", "", element("dt", "", label), element("dd", "", value)));
    find("result-figures").replaceChildren(...figures);
  }

  function drawVoice(rung) {
    if (!find("listen")) return;
    const word = rung?.speak;
    const isByEar = rung && !rung.clue && !rung.picture;
    const isOnItsWay = isByEar && pending.length && !offline; // a chain's next word comes with the verdict
    find("listen").hidden = !(word || isOnItsWay) || !canSpeak(text.language);
    root.dataset.asks = rung?.picture ? "picture" : isByEar ? "ear" : "";
    find("dictation").hidden = !isByEar || !find("listen").hidden;
    isUnheard = Boolean(word) && isByEar && (isUnheard || word !== spoken);
    spoken = word;
  }

  // After the verdict, and so not while drawing. A browser may stay silent until the first tap.
  function sayAgain() {
    isUnheard = false;
    if (spoken) speak(spoken, text.language);
  }

  function redraw() {
    draw();
    if (isUnheard) sayAgain();
  }

  // It goes by acknowledged rungs, since a word that waits for its verdict may yet be a miss.
  function watchForStuck(missed) {
    const reached = state.rungs.filter((rung) => rung.word).length;
    if (reached !== stuckOn) {
      [stuckOn, misses] = [reached, 0];
      root.classList.remove("stuck");
      clearTimeout(stuckTimer);
      stuckTimer = setTimeout(() => root.classList.add("stuck"), STUCK_MS);
    }
    misses += missed;
    if (misses >= STUCK_MISSES) root.classList.add("stuck");
  }

  // Where no word is asked for and there is no result yet, the pupil reads why.
  function drawStatus(ending, complete) {
    const awaitsVerdict = pending.length && !("unmarked" in text);
    let status = "";
    if (ending && offline) status = ending.action === "hand_in" ? text.handedIn : text.givenUp;
    else if (complete && awaitsVerdict && offline) status = text.reachedEnd;
    else if (complete && !awaitsVerdict) status = text.lookOver;
    find("status").textContent = status;
    find("status").hidden = !status;
    const beside = current && (phone.matches || (sideways.matches && !find("keys").hidden));
    const home = beside ? typing : find("verdict-place");
    if (find("verdict").parentNode !== home) home.append(find("verdict"));
  }

  function draw() {
    rungs = expectedRungs();
    const ending = pending.find((event) => ["hand_in", "give_up"].includes(event.action));
    const open = !state.result && !ending;
    const more = open && !setWords && !seemsAtEnd() && (state.next || rungs.length < state.rungs.length);
    current = open && setWords ? nextEmpty(chosen ?? 1) : more ? rungs.length : null;
    const blank = { tiles: plainTiles(state.rungs[0].tiles.map(() => "")) };
    const rung = current && (setWords ? rungs[current] : ends.next(pending.length ? blank : null));

    // The field itself is never moved, or a tablet would close its keyboard after every word.
    const items = rungs.map((each, at) => drawRung(each, at, open));
    const isList = !rungs[0].word; // words to hear and spell have no start word
    items[0].hidden = isList;
    if (state.goal && !seemsAtEnd()) {
      items.push(...ends.drawLower(drawRung, open));
    }
    ends.showTip(Boolean(current));
    for (const old of [...typing.parentNode.children]) if (old !== typing) old.remove();
    typing.before(...items.slice(0, current ?? items.length));
    if (current) typing.after(...items.slice(current + setWords));
    typing.hidden = !current;
    const entryRung = reading.show(rung);
    if (current) {
      entry.show(entryRung, current);
      drawPicture(find("entry"), rung, text);
      find("entry-clue").textContent = rung.clue ?? "";
      find("entry-note").textContent = rung.note ?? "";
      typing.classList.toggle("noted", Boolean(rung.note));
    }
    drawVoice(rung);
    drawStatus(ending, open && !current);

    const widest = Math.max(isList * LINE_BOXES, ...[...rungs, ...ends.lower, rung || blank].map((each) => each.tiles.length + /-e/.test(each.tiles.map((tile) => tile.text))));
    root.style.setProperty("--widest", Math.min(widest, 15));
    root.classList.toggle("long", widest >= LONG_WORD);
    root.classList.toggle("list", isList);
    root.classList.toggle("complete", open && !current);
    root.classList.toggle("pictured", rungs.some((each) => each.picture));
    root.classList.toggle("clued", [...rungs, rung].some((each) => each?.clue));
    document.body.classList.toggle("ended", !open);
    find("controls").hidden = !open;
    for (const button of root.querySelectorAll("[data-needs-entry]")) button.disabled = !current;
    if (find("undo")) find("undo").disabled = ends.part(rungs).length < 2;
    drawResult(state.result);
    find("key").hidden = !state.key;
    find("key-ladder").replaceChildren(...(state.key ?? []).filter((each) => each.word).map((each) => element("li", "", drawWord(each.tiles, each.word))));
    measure();
    const done = [...rungs.slice(1), ...ends.lower.slice(1)].filter((each) => each.word && !each.pending && (!each.given || state.result)).length;
    const asked = setWords ? rungs.slice(1).filter((each) => !each.given || state.result).length : done + Boolean(state.goal && !state.result?.solved);
    tell("drawn", { done, total: asked });
  }

  function tell(name, detail = {}) {
    root.dispatchEvent(new CustomEvent(`board:${name}`, { bubbles: true, detail }));
  }

  function tellNews(justOver, sentWord) {
    const tone = justOver && sentWord && state.result.solved ? "success" : state.verdict?.tone;
    const news = { success: "fit", error: "miss" }[tone];
    if (news && !("unmarked" in text)) tell(news);
    if (justOver) tell("finished", { solved: state.result.solved });
  }

  // In place of container queries, which Safari 15 lacks.
  function measure() {
    const width = root.querySelector(".climb").clientWidth;
    root.style.setProperty("--climb", `${width}px`);
    root.classList.toggle("broad", !root.classList.contains("long") && width >= BROAD_REM * parseFloat(getComputedStyle(document.documentElement).fontSize));
  }

  function say(verdict) {
    const sign = { success: "check", error: "cross" }[verdict?.tone];
    const said = verdict && element("p", `notice ${verdict.tone}`, sign && icon(sign), element("span", "", verdict.text));
    find("verdict").replaceChildren(said ?? "");
  }

  root.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    const action = button?.dataset.action;
    if (["undo", "skip"].includes(button?.id)) {
      if (isEcho(event, lastPress)) return entry.focus();
      lastPress = event;
      if (button.id === "undo") goBack(ends.part(rungs).length - 2);
      else skipTo(nextEmpty(current + 1));
    } else if (button?.id === "listen") return sayAgain();
    else if (!action || button.hasAttribute("aria-disabled") || pending.some((waiting) => waiting.action === action)) return;
    else if (action === "hint" && offline) say({ tone: "info", text: text.noHint });
    else if (action === "hand_in" && current && (reading.submitChosen() || entry.submitTyped())) return entry.focus(); // or it would be lost
    else if (button.dataset.confirm && !root.classList.contains("complete") && !confirm(button.dataset.confirm)) return;
    else {
      rest();
      act({ action, ...(setWords && current ? { position: current } : {}), ...(action === "hint" && ends.eventFields()) });
    }
    entry.focus();
  });
  whenVoicesChange(() => state && redraw());
  addEventListener("resize", measure);

  function moveFocus(justOver, canTypeAgain) {
    const isLost = document.activeElement.closest("[hidden], body:not(:focus-within)");
    if (justOver) {
      find("result-headline").focus();
      find(find("key").open ? "key" : "result").scrollIntoView({ block: "nearest" });
    } else if (canTypeAgain) entry.focus();
    // Not to Hand in, which the second half of a double Enter would press.
    else if (!current && !state.result && isLost) find("status").focus();
  }

  return {
    // `waiting` lists the events, in `act`'s shape, that the server has not acknowledged.
    // A hint is never among them while it cannot be reached: the pupil is told so instead.
    show(newState, waiting = [], unreachable = false) {
      const [first, fresh, wasOver, wasTyping] = [!state, newState !== state, state?.result, current];
      const hintFailed = unreachable && pending?.some((event) => event.action === "hint");
      const sentWord = pending?.[pending.length - 1]?.action === "word";
      const movedOn = pending?.some((event) => ["hint", "back"].includes(event.action));
      const wentOffline = unreachable && !offline;
      [state, pending, offline] = [newState, waiting, unreachable];
      const refused = fresh && state.verdict?.word !== undefined && !pending.length;
      if (refused) ends.upward = Boolean(state.verdict.upward);
      if (refused && setWords) chosen = state.verdict.position;
      draw();
      if (hintFailed) say({ tone: "info", text: text.noHint });
      else if (fresh || wentOffline) say(offline ? null : state.verdict);
      if (refused && current) entry.refuse(state.verdict.word);
      else if (fresh && movedOn) entry.dropRefused();
      moveFocus(state.result && !first && !wasOver, current && !wasTyping);
      root.style.setProperty("--dock", `${root.querySelector(".dock").offsetHeight}px`);
      if (current) typing.scrollIntoView({ block: "nearest" });
      if (fresh && !first) tellNews(state.result && !wasOver, sentWord);
      watchForStuck(refused);
      if (isUnheard || refused) sayAgain();
    },
  };
}
