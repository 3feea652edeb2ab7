// Sets each team's climber on its rung. After a redraw it moves there from where it stood.
import { setClock } from "./relay-clock.js";

const heights = new Map();
let drawn;

function draw() {
  const polled = document.getElementById("polled");
  if (polled === drawn) return;
  drawn = polled;
  setClock(polled.dataset.seconds ? Number(polled.dataset.seconds) : null);
  for (const lane of polled.querySelectorAll(".lane")) {
    const { height } = lane.dataset;
    lane.style.setProperty("--rungs", lane.parentNode.dataset.rungs);
    lane.style.setProperty("--from", heights.get(lane.id) ?? height);
    lane.style.setProperty("--height", height);
    heights.set(lane.id, height);
  }
}

document.addEventListener("htmx:afterSwap", draw);
draw();
