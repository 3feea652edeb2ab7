// The player's stats, which the server works out, and the player's own date.
import { element } from "./board-draw.js";
import { post } from "./outbox.js";
import { tallyOf } from "./play-store.js";

export function today() {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString().slice(0, 10);
}

export async function showStats({ stats: url, player }) {
  try {
    const response = await post(url, { today: today(), tally: tallyOf(player) });
    const { tally, figures } = await response.json();
    const drawn = figures.map(({ label, value }) => element("div", "", element("dt", "", label), element("dd", "", value)));
    document.getElementById("stats-figures").replaceChildren(...drawn);
    document.getElementById("stats").hidden = !tally.played;
  } catch {} // the page does without them
}
