// Polling for the live pages.
import "./full-screen.js";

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
