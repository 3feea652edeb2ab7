// A pupil's page shows only while she is signed in. Scanning a card opens a new tab and leaves the
// last pupil's tabs behind it, and so does signing out. So each page notes which pupil it found
// signed in, if any, and a pupil's page gives way once the note is no longer hers.
const KEY = "laddergram.pupil";
const { pupil, pupilHome } = document.body.dataset;

function giveWay() {
  if (localStorage.getItem(KEY) === pupil) return;
  document.body.hidden = true;
  document.activeElement?.blur();
  location.replace(pupilHome);
}

try {
  if (pupil) {
    localStorage.setItem(KEY, pupil);
    addEventListener("storage", giveWay);
    document.addEventListener("visibilitychange", giveWay); // a sleeping tab hears of no change
  } else {
    localStorage.removeItem(KEY);
  }
} catch {} // storage is switched off or full

// Some browsers keep even a no-store page in memory; Back must not show it to the next pupil.
if (pupil) {
  addEventListener("pagehide", (event) => (document.body.hidden = event.persisted));
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
