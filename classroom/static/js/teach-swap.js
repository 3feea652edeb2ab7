// The move from one word to the next, shown on its tiles: those that stay slide down, the old
// one falls away, and the new one turns over in its place.
const SLIDE = { duration: 450, easing: "ease-in-out" };
const SWAP_MS = 1000;

const tilesOf = (word) => [...word.querySelectorAll(".tile")];
const textsOf = (tiles) => tiles.map((tile) => tile.textContent.toLowerCase());

// For each new tile, the index of the old one that it is, or -1.
function origins(old, now) {
  const from = now.map(() => -1);
  const shortest = Math.min(old.length, now.length);
  let head = 0;
  for (; head < shortest && old[head] === now[head]; head++) from[head] = head;
  for (let tail = 1; tail <= shortest - head && old[old.length - tail] === now[now.length - tail]; tail++) {
    from[now.length - tail] = old.length - tail;
  }
  now.forEach((text, at) => {
    if (from[at] < 0) from[at] = old.findIndex((other, index) => other === text && !from.includes(index));
  });
  return from;
}

function offset(from, to) {
  const [a, b] = [from, to].map((each) => each.getBoundingClientRect());
  return `translate(${a.left - b.left}px, ${a.top - b.top}px)`;
}

function fallAway(tile, word) {
  const ghost = tile.cloneNode(true);
  ghost.classList.add("ghost");
  word.append(ghost);
  const above = offset(tile, ghost);
  const beside = `translateX(${tile.getBoundingClientRect().left - ghost.getBoundingClientRect().left}px)`;
  const frames = [
    { transform: above, opacity: 1 },
    { transform: beside, opacity: 1, offset: 0.45 },
    { transform: `${beside} translate(.5em, 1.6em) rotate(28deg)`, opacity: 0 },
  ];
  ghost.animate(frames, { duration: SWAP_MS, easing: "ease-in-out" }).onfinish = () => ghost.remove();
}

// Marks what leaves the word above, which says as much where nothing may move.
export function showSwap(above, word, moves) {
  const [old, now] = [above ? tilesOf(above) : [], tilesOf(word)];
  const from = origins(textsOf(old), textsOf(now));
  const gone = old.filter((_tile, at) => !from.includes(at));
  gone.forEach((tile) => tile.classList.add("gone"));
  if (!moves || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  gone.forEach((tile) => fallAway(tile, word));
  now.forEach((tile, at) => {
    if (from[at] >= 0) return tile.animate({ transform: [offset(old[from[at]], tile), "none"] }, SLIDE);
    const turn = { transform: ["scale(1.2, 0)", "scale(1.2)", "none"] };
    tile.animate(turn, { duration: 450, delay: above ? SWAP_MS * 0.55 : at * 50, fill: "backwards" });
  });
}
