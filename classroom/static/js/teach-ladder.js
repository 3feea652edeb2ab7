// The ladder on the big screen. Its tiles are as large as the screen allows: a tall ladder moves
// past a window of a few rungs, and stands whole, in columns if need be, once it is climbed.
import { drawWord, element } from "./board-draw.js";
import { showSwap } from "./teach-swap.js";

const ROW = 1.3; // a rung's height, and below, what rails and margins add to its width, in tiles
const RAILS = 1.1;
const WINDOW_RUNGS = 5; // a ladder with just one more stands whole
const PROBE_PX = 100;
const LONG_WORD = 7; // tiles

const root = document.getElementById("board");
const frame = document.getElementById("window");
const list = document.getElementById("rungs");

// The widest word that the ladder will hold, in tiles. A sound's tile is as wide as its letters.
function widest(rungs) {
  const words = rungs.flatMap((rung) => [rung.tiles, rung.asked?.tiles ?? []]).map((tiles) => drawWord(tiles));
  const probe = element("div", "probe", ...words);
  probe.style.setProperty("--tile", `${PROBE_PX}px`);
  root.append(probe);
  const width = Math.max(...words.map((word) => word.offsetWidth));
  probe.remove();
  return width / PROBE_PX;
}

function fit(rungs, isDone) {
  const isLong = root.classList.toggle("long", rungs.some((rung) => rung.tiles.length > LONG_WORD));
  root.classList.toggle("done", isDone);
  frame.style.removeProperty("margin-block");
  const width = widest(rungs) + RAILS;
  const count = list.children.length;
  const sizeFor = (columns, rows) => Math.min(frame.clientWidth / (columns * (width + 0.3)), frame.clientHeight / (rows * ROW + 0.1));
  const room = WINDOW_RUNGS - isLong; // the question stands above long words
  const layouts = isDone ? [1, 2, 3, 4].map((columns) => [columns, Math.ceil(count / columns)]) : [[1, count > room + 1 ? room : count]];
  // Another column must be worth it.
  const [columns, rows] = layouts.reduce((best, each) => (sizeFor(...each) > 1.3 * sizeFor(...best) ? each : best));
  const size = Math.min(sizeFor(columns, rows), frame.clientHeight / 3.5);
  list.style.setProperty("--tile", `${Math.floor(size)}px`);
  list.style.setProperty("--width", width);
  list.style.setProperty("--rows", isDone ? rows : count);
  // The window holds whole rungs, so that none is cut in half.
  if (!isDone) frame.style.setProperty("margin-block", `${(frame.clientHeight % (Math.floor(size) * ROW)) / 2}px`);
}

function waitingWord({ shown, asked: { tiles, read } }) {
  if (read) return drawWord(read.tiles, shown);
  return drawWord(tiles.length ? tiles : [{ text: "" }], root.dataset.waiting, tiles.length ? "" : "line");
}

// `at` is the last rung that is revealed. With `moves`, it has just been.
export function drawLadder(rungs, at, moves = false) {
  const asked = rungs[at + 1]?.asked;
  const items = rungs.map((rung, position) => {
    const isGoal = position > at && rung.given;
    if (position <= at || isGoal) {
      const tiles = isGoal && asked ? rung.tiles.map((tile) => ({ ...tile, changed: false })) : rung.tiles;
      return element("li", isGoal && asked ? "goal" : "", drawWord(tiles, rung.shown, rung.given ? "given" : ""));
    }
    return position === at + 1 ? element("li", "", waitingWord(rung)) : element("li", "bare");
  });
  if (asked) items[at + 1].classList.add("asked");
  items.forEach((item) => item.matches(".bare") && item.setAttribute("aria-hidden", "true"));
  const isList = !rungs[0].word;
  list.classList.toggle("list", isList);
  list.replaceChildren(...items.slice(isList ? 1 : 0));
  fit(rungs, !asked);
  if (asked) {
    // The rung that waits is the last in sight, but for the goal or one bare rung.
    frame.scrollTop = (at + 3 - isList) * items[at + 1].getBoundingClientRect().height - frame.clientHeight;
  }
  if (at) showSwap(isList ? null : items[at - 1].firstChild, items[at].firstChild, moves);
}

// Other tiles on the rung that waits: a word while it is typed, or one that was not taken.
export function drawAttempt(tiles, className) {
  const item = list.querySelector(".asked");
  if (!item) return;
  const word = drawWord(tiles, "", `attempt ${className}`);
  item.querySelector(".attempt")?.remove();
  item.classList.toggle("tried", tiles.length > 0);
  if (!tiles.length) return;
  item.append(word);
  const share = Math.min(1, (0.92 * item.clientWidth) / word.offsetWidth);
  word.style.setProperty("--size", `calc(var(--tile) * ${share})`);
}
