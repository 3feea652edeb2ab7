// Building from both ends: the part that grows up from the goal, and which end the pupil is at.
// The field stays where it is, between the two parts; an event for the lower one is `upward`.
import { element } from "./board-draw.js";

export function createEnds(root, redraw) {
  const text = root.dataset;
  const mayTurn = "bothEnds" in text && !root.classList.contains("simple");
  const sensitivity = "folded" in text ? "base" : "accent";
  const same = (rung, other) => !rung.word.localeCompare(other.word, "en", { sensitivity });
  let state, isOpen;

  function turn(upward) {
    if (!isOpen) return;
    ends.upward = upward;
    redraw();
  }

  root.querySelector("#entry").addEventListener("keydown", (event) => {
    if (isOpen && ["ArrowUp", "ArrowDown"].includes(event.key) && !event.isComposing) {
      event.preventDefault();
      turn(event.key === "ArrowUp");
    }
  });

  const ends = {
    upward: false,
    lower: [], // from the goal upward
    eventFields: () => (ends.upward ? { upward: true } : {}),
    part: (upper, upward = ends.upward) => (upward ? ends.lower : upper),
    begin(newState) {
      state = newState;
      ends.lower = [...(state.lower?.rungs ?? (state.goal ? [{ ...state.goal, given: true }] : []))];
      isOpen = mayTurn && Boolean(state.lower?.next);
      if (!isOpen) ends.upward = false;
    },
    // As the server will join them, so that an undo made without it means the same on both sides.
    join(upper) {
      const at = state.lower && ends.lower.length > 1 ? upper.findIndex((rung) => ends.lower.some((other) => same(rung, other))) : -1;
      if (at < 0) return;
      const kept = ends.lower.slice(0, ends.lower.findIndex((other) => same(upper[at], other)));
      upper.splice(at + 1, upper.length, ...kept.reverse());
      ends.lower.length = 1;
      ends.upward = false;
    },
    // The rung to type on, unless a `blank` one must do while events wait.
    next(blank) {
      if (!ends.upward) return blank ?? state.next;
      const rung = blank ?? state.lower.next;
      return { ...rung, note: [text.goingUp, rung.note].filter(Boolean).join(" ") };
    },
    // A tap on the other part only turns to it, so that no word is lost by a tap on the goal.
    tapToTurn(rung, upward) {
      const label = upward ? text.workUp : text.workDown;
      return isOpen && [label.replace("{word}", rung.word), () => turn(upward)];
    },
    // The lower part's items as they stand on the ladder, the goal last.
    drawLower(drawRung, open) {
      const items = ends.lower.map((rung, at) => drawRung(rung, at, open && isOpen, true));
      for (const item of items) item.classList.add("lower");
      items[0].classList.add("goal");
      items[0].prepend(element("span", "unseen", text.goal));
      items[items.length - 1].classList.add("lower-tip");
      return items.reverse();
    },
    showTip(isTyping) {
      root.classList.toggle("upward", ends.upward);
      root.classList.toggle("two-ended", isOpen && isTyping);
      root.classList.toggle("two-parts", ends.lower.length > 1);
    },
  };
  return ends;
}
