// The "Full screen" button of a projected page. Safari 15 has only the prefixed names.
const button = document.getElementById("full-screen");
const page = document.documentElement;
if (button) button.hidden = !(document.fullscreenEnabled || document.webkitFullscreenEnabled);
button?.addEventListener("click", () => {
  if (document.fullscreenElement || document.webkitFullscreenElement) (document.exitFullscreen ?? document.webkitExitFullscreen).call(document);
  else (page.requestFullscreen ?? page.webkitRequestFullscreen).call(page);
});
