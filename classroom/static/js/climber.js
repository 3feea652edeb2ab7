// The climber keeps beside the rung that is being answered, and cheers when the board says that a
// word fits. In a test the board never says so, and the climber moves alike for right and wrong.
import { element } from "./board-draw.js";

const LARGEST = 88; // px
const SMALLEST = 38; // with less room than this beside the words, there is no climber
const CHEER_MS = 1100;
const still = matchMedia("(prefers-reduced-motion: reduce)");
const root = document.getElementById("board");
const area = root.querySelector(".climb");
const climber = element("span", "climber");
const rungs = () => [...area.querySelectorAll(".rung")];
let answered = -1; // which of the rungs was sent last
let cheering;

function place() {
  const rung = area.querySelector("#typing:not([hidden]) .place") ?? [...area.querySelectorAll(".rung:not([hidden]) .place")].pop();
  climber.hidden = !rung || !root.querySelector("#result").hidden;
  if (climber.hidden) return;
  const [box, frame] = [rung, area].map((each) => each.getBoundingClientRect());
  // Its paws are on the rail. Where the screen ends there, it may stand inside, up to the word.
  const rail = box.left + 8;
  const inner = Math.min(...[...rung.children].filter((each) => each.offsetWidth && !each.matches("input")).map((each) => each.getBoundingClientRect().left));
  const size = Math.min(LARGEST, Math.max(rail, Math.min(inner - 6, box.height * 0.8)));
  climber.hidden = size < SMALLEST;
  climber.style.setProperty("--size", `${size}px`);
  const [x, y] = [Math.max(0, rail - size) - frame.left, box.top - frame.top + (box.height - (size * 7) / 6) / 2];
  climber.style.transform = `translate(${x}px, ${y}px)`;
}

// Throws `count` sparkles from the middle of an element, up to `reach` px away.
function sparkle(from, count, reach, duration) {
  const { left, top, width, height } = from.getBoundingClientRect();
  const layer = element("div", "sparkles");
  document.body.append(layer);
  for (let at = 0; at < count; at++) {
    const [angle, far] = [(2 * Math.PI * at) / count, reach * (0.55 + Math.random() * 0.45)];
    const [x, y] = [Math.cos(angle) * far, Math.sin(angle) * far * 0.7];
    const piece = layer.appendChild(element("i"));
    Object.assign(piece.style, { left: `${left + width / 2}px`, top: `${top + height / 2}px` });
    piece.animate(
      [
        { opacity: 1, transform: "scale(.3)", easing: "cubic-bezier(.1, .8, .3, 1)" },
        { opacity: 1, transform: `translate(${x}px, ${y}px) rotate(${x}deg)`, offset: 0.55, easing: "ease-in" },
        { opacity: 0, transform: `translate(${x * 1.1}px, ${y + reach / 3}px) rotate(${2 * x}deg)` },
      ],
      duration,
    );
  }
  setTimeout(() => layer.remove(), duration);
}

root.addEventListener("board:drawn", () => {
  const waiting = rungs().map((rung) => rung.matches(".pending")).lastIndexOf(true);
  if (waiting >= 0) answered = waiting;
  place();
});

root.addEventListener("board:fit", () => {
  climber.classList.add("cheering");
  clearTimeout(cheering);
  cheering = setTimeout(() => climber.classList.remove("cheering"), CHEER_MS);
  const tiles = [...(rungs()[answered]?.querySelectorAll(".tile") ?? [])];
  if (still.matches || !tiles.length) return;
  tiles.forEach((tile, at) => tile.animate({ transform: ["none", "translateY(-18%) scale(1.08)", "none"] }, { duration: 320, delay: at * 55 }));
  sparkle(tiles.find((tile) => tile.matches(".changed")) ?? tiles[0].parentNode, 10, 75, 750);
});

root.addEventListener("board:miss", () => climber.classList.remove("cheering"));

root.addEventListener("board:finished", ({ detail }) => {
  if (detail.solved && !still.matches && !("unmarked" in root.dataset)) sparkle(root.querySelector(".rosette"), 45, 280, 1700);
});

area.append(climber);
new ResizeObserver(place).observe(area); // a verdict or a font has moved the rungs
addEventListener("resize", place);
root.addEventListener("input", () => climber.classList.add("arrived"), { once: true });
root.addEventListener("click", () => climber.classList.add("arrived"), { once: true });
