// Tells the user of a browser that is too old. In ES5 and no module, so that any browser runs it.
// An error's cause came with Safari 15, Chrome and Edge 93 and Firefox 91, the oldest supported.
document.getElementById("old-browser").hidden = "cause" in new Error("", { cause: true });
