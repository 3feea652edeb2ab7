// The quick grid. The cursor moves on at once and sheets wait in a queue, so no key is lost, and no
// answer from the server moves the cursor or touches a field that is being typed in.
const PATIENCE_MS = 20_000;
const grid = document.querySelector("[data-grid]");
const lines = [...document.querySelectorAll(".sheet")];
const reminder = document.querySelector("[data-unsaved]");
const edited = new Set(); // since they were last sent
const waiting = [];
let queue = Promise.resolve();

const all = (within, selector) => [...within.querySelectorAll(selector)];
const buttonOf = (line) => line?.querySelector(".sheet-save");
const problemOf = (line) => line.querySelector(".sheet-problem");
const isUnsaved = (line) => edited.has(line) || problemOf(line).children.length > 0;
const leftUnsaved = () => lines.filter((line) => isUnsaved(line) && !(edited.has(line) && line.contains(document.activeElement)));

function remind() {
  const count = leftUnsaved().length;
  reminder.hidden = !count;
  reminder.querySelector("span").textContent = count;
}

// The button says "All right" only while that is what it would store.
function draw(line) {
  for (const cell of all(line, "[data-key]")) {
    cell.classList.toggle("differs", cell.value !== cell.dataset.key);
    cell.style.setProperty("--letters", Math.max(4, cell.value.length, cell.dataset.key.length));
  }
  for (const box of all(line, "[type=checkbox]")) box.closest(".sheet-rungs").classList.toggle("skipped", !box.checked);
  const differs = line.querySelector(".differs:enabled, [data-whole]:enabled, .skipped");
  const isSaved = line.querySelector("[data-seen]") && !isUnsaved(line);
  const state = waiting.includes(line) ? "saving" : isSaved ? "saved" : differs ? "save" : "allRight";
  buttonOf(line).textContent = grid.dataset[state];
  buttonOf(line).dataset.state = state;
  remind();
}

function edit(line) {
  edited.add(line);
  draw(line);
}

function fail(line, sentence) {
  const notice = Object.assign(document.createElement("p"), { className: "notice error", textContent: sentence });
  problemOf(line).replaceChildren(notice);
}

function renew(line, fresh, selector) {
  const parts = all(fresh, selector);
  all(line, selector).forEach((part, index) => {
    if (part.contains(document.activeElement)) buttonOf(line).focus();
    part.replaceChildren(...(parts[index]?.childNodes ?? []));
  });
}

async function post(line, body) {
  // What the line knows of the server is read only now, after any earlier sheet has been answered.
  for (const seen of all(line, "[data-seen]")) body.set(seen.name, "");
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const response = await fetch(line.action, { method: "POST", body, signal: patience.signal });
    if (response.redirected || [403, 404].includes(response.status)) return fail(line, grid.dataset.refused);
    if (!response.ok) return fail(line, grid.dataset.unsent);
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    const dropsHerWords = ["keep", "take-back"].includes(body.get("choice")) && !isUnsaved(fresh);
    if (dropsHerWords && !edited.has(line)) renew(line, fresh, ".sheet-rungs");
    renew(line, fresh, "[data-part]");
  } catch {
    fail(line, grid.dataset.unsent);
  } finally {
    clearTimeout(timer);
  }
}

function send(line, choice = "") {
  const body = new URLSearchParams(new FormData(line));
  body.set("choice", choice);
  edited.delete(line);
  waiting.push(line);
  draw(line);
  queue = queue.then(async () => {
    await post(line, body);
    waiting.shift();
    draw(line);
  });
}

function togglePencil(pencil) {
  const cells = all(pencil.parentElement, "[data-key]");
  const whole = pencil.parentElement.querySelector("[data-whole]");
  const opens = whole.disabled;
  if (opens) whole.value = cells.map((cell) => cell.value.trim() || "?").join(" ");
  for (const cell of cells) cell.hidden = cell.disabled = opens;
  whole.hidden = whole.disabled = !opens;
  pencil.setAttribute("aria-pressed", opens);
  if (opens) whole.focus();
  edit(pencil.form);
}

// Left and right leave a word only when they have nothing to do inside it.
function staysInWord({ selectionStart: from, selectionEnd: to, value }, step) {
  if (typeof from !== "number" || (from === 0 && to === value.length)) return false;
  return step < 0 ? to > 0 : from < value.length;
}

function moveByArrow(event, line, index) {
  const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const right = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || event.isComposing) return;
  if (!down && (!right || staysInWord(event.target, right))) return;
  event.preventDefault();
  const stops = all(line, ".sheet-save, .spelled:enabled, [data-pencil], [data-choice]");
  const at = stops.indexOf(event.target);
  const next = at < 0 ? stops.find((stop) => event.target.parentElement.parentElement.contains(stop)) : stops[at + right];
  (down ? buttonOf(lines[index + down]) : next)?.focus();
}

lines.forEach((line, index) => {
  let hasJustCome = false;
  line.addEventListener("submit", (event) => {
    event.preventDefault();
    send(line);
    buttonOf(lines[index + 1] ?? line).focus();
  });
  line.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.repeat) event.preventDefault(); // a held key must not mark the class
    moveByArrow(event, line, index);
  });
  line.addEventListener("input", () => edit(line));
  line.addEventListener("focusin", ({ target }) => {
    if (target.matches(".spelled")) target.select();
    remind();
  });
  line.addEventListener("pointerdown", ({ target }) => (hasJustCome = target !== document.activeElement));
  line.addEventListener("click", (event) => {
    const { target } = event;
    if (hasJustCome && target.matches("[data-key]")) target.setSelectionRange(0, target.value.length); // Safari drops the selection
    const button = target.closest("button");
    // The page may scroll under a double click, whose second half would mark the next pupil.
    if (button && event.detail > 1 && event.pointerType !== "touch") return event.preventDefault();
    if (button?.dataset.choice) send(line, button.dataset.choice);
    if (button?.matches("[data-pencil]")) togglePencil(button);
  });
  draw(line);
});

reminder?.addEventListener("click", () => {
  const [line] = leftUnsaved();
  (line && (problemOf(line).querySelector("button") ?? buttonOf(line)))?.focus();
});

addEventListener("beforeunload", (event) => {
  if (!waiting.length && !lines.some(isUnsaved)) return;
  event.preventDefault();
  event.returnValue = true; // for Chrome before 119
});
