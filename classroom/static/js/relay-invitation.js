// A pupil who is waiting on her home page sees a relay appear. A page left lying stops asking.
const ASK_MS = 15_000;
const AWAKE_MS = 15 * 60 * 1000;
const place = document.getElementById("relay-invitation");
const linkIn = (parent) => parent.querySelector("a")?.outerHTML;
let touched = Date.now();

async function ask() {
  if (document.hidden || Date.now() - touched > AWAKE_MS) return;
  try {
    const response = await fetch(place.dataset.url, { redirect: "error" });
    const { body } = new DOMParser().parseFromString(await response.text(), "text/html");
    if (response.ok && linkIn(body) !== linkIn(place)) place.replaceChildren(...body.children);
  } catch {} // the next turn asks again
}

for (const name of ["pointerdown", "keydown", "visibilitychange"]) addEventListener(name, () => (touched = Date.now()));
document.addEventListener("visibilitychange", () => setTimeout(ask)); // once it counts as touched
setInterval(ask, ASK_MS);
