// Scanning a card opens a new tab, and leaves the last pupil's tabs behind it. Each page notes
// whose it is, and a page that finds someone else's note gives way.
const KEY = "laddergram.pupil";
const { pupil, home } = document.getElementById("pupil-tab").dataset;

function giveWay() {
  if ((localStorage.getItem(KEY) ?? pupil) === pupil) return;
  document.body.hidden = true;
  location.replace(home);
}

try {
  localStorage.setItem(KEY, pupil);
  addEventListener("storage", giveWay);
  document.addEventListener("visibilitychange", giveWay); // a sleeping tab hears of no change
} catch {} // storage is switched off or full
