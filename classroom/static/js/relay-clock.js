// A relay's timer. It counts down from the server's seconds, since a device's own clock may be wrong.
const clock = document.getElementById("clock");
let endsAt = null;

function tick() {
  clock.hidden = endsAt === null;
  const left = Math.max(0, Math.round((endsAt - Date.now()) / 1000));
  clock.lastElementChild.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
}
setInterval(tick, 500);

export function setClock(seconds) {
  endsAt = seconds === null ? null : Date.now() + seconds * 1000;
  tick();
}
