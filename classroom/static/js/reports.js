// Polling for the live pages.
const byId = (id) => document.getElementById(id);

document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target.id === "polled" && (document.hidden || byId("pause").checked)) {
    event.preventDefault();
  }
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  // Not the event's target: after a redraw, that is the parent of what was replaced.
  if (detail.requestConfig.elt.id !== "polled") return;
  if (detail.xhr.status === 404) location.reload(); // erased: its names must not stay on the screen
  else byId("out-of-touch").hidden = Boolean(detail.successful);
});

if (byId("full-screen") && document.fullscreenEnabled) {
  byId("full-screen").hidden = false;
  byId("full-screen").addEventListener("click", () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen(),
  );
}
