// The address follows the search, so that Back and a bookmark find the same ladders.
document.getElementById("library-search").addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) history.replaceState(null, "", detail.xhr.responseURL);
});
