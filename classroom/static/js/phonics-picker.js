// The ticks, the line of what is taught and Today's grapheme follow the chosen lesson.
// The form works without this, and the server checks all.
const part = () => document.querySelector("[data-lessons]");
const fields = () => part().closest("form").elements;
const lessonList = () => fields()[`lesson-${fields().scheme.value}`];
const lessons = () => JSON.parse(part().dataset.lessons);
const allChoices = new WeakMap(); // Safari cannot hide an option, so it is taken out

function tickLesson() {
  const [list, known] = [lessonList(), lessons()];
  fields().ticks_for.value = list?.value ?? "";
  if (!list) {
    part().querySelector("details").open = true;
    return;
  }
  const taught = [...list.options].slice(0, list.selectedIndex + 1).flatMap((option) => known[option.value][0]);
  for (const box of fields().graphemes) box.checked = taught.includes(box.value);
  if (fields().focus) fields().focus.value = "";
}

function showTaught() {
  if (!part()) return;
  const taught = [...fields().graphemes].filter((box) => box.checked).map((box) => box.value);
  part().querySelector("[data-taught]").textContent = [...new Set(taught.map((name) => name.split("=")[0]))].join(" ");
  const [list, next] = [lessonList(), part().querySelector("[data-next-lesson]")];
  if (next) next.hidden = false;
  next?.setAttribute("aria-disabled", !list || list.selectedIndex === list.length - 1);
  if (fields().focus) offerFocus(fields().focus, taught, list);
}

function offerFocus(select, taught, list) {
  if (!allChoices.has(select)) allChoices.set(select, [...select.options]);
  const chosen = select.value;
  const offered = allChoices.get(select).filter((option) => !("grapheme" in option.dataset) || taught.includes(option.value));
  select.replaceChildren(...offered);
  select.value = offered.some((option) => option.value === chosen) ? chosen : "";
  offered[0].text = lessons()[list?.value]?.[1] ?? select.dataset.plain;
}

// Before the listeners of the form and the page, which read what this fills in.
function follow({ target }) {
  if (!part()?.contains(target)) return;
  if (target.matches("select")) tickLesson();
  showTaught();
}

addEventListener("input", follow, { capture: true });
addEventListener("click", ({ target }) => {
  if (!target.closest("[data-next-lesson][aria-disabled=false]")) return;
  const list = lessonList();
  list.selectedIndex += 1;
  for (const name of ["input", "change"]) list.dispatchEvent(new Event(name, { bubbles: true }));
});
// Back refills the fields that show, but not a hidden one.
addEventListener("pageshow", () => {
  if (part() && lessonList() && fields().ticks_for.value !== lessonList().value) tickLesson();
  showTaught();
});
addEventListener("resumed", showTaught, { capture: true }); // see drafts.js
showTaught();
