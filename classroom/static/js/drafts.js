// Keeps the form of an open page in this tab, since the server stores nothing that a guest types.
// data-draft marks the part of the page that holds the form, and names whose it is. data-untouched
// says that the page was not made from a sent form. Any later visit to the address in data-lasting
// resumes it.
const part = document.querySelector("[data-draft]");
const { lasting } = part.dataset;
const KEY = `laddergram.draft.${lasting ?? location.pathname}`;
const owner = part.dataset.draft;
const form = () => part.closest("form") ?? part.querySelector("form");

// The page that the server makes of these fields, or undefined if it makes none.
export async function fetchPage(fields) {
  const body = new URLSearchParams(fields);
  body.set("csrfmiddlewaretoken", form().elements.csrfmiddlewaretoken.value);
  try {
    const response = await fetch(form().action, { method: "POST", body });
    if (response.ok && !response.redirected) return new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {}
}

function save() {
  const fields = [...new FormData(form())].filter(([name]) => name !== "csrfmiddlewaretoken");
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ owner, fields }));
  } catch {} // storage is switched off or full
}

function forget() {
  try {
    sessionStorage.removeItem(KEY);
  } catch {}
}

function savedFields() {
  try {
    const draft = JSON.parse(sessionStorage.getItem(KEY));
    return draft.owner === owner && draft.fields;
  } catch {}
}

// By Back, by a reload, or from this same page, as after a change of language.
function isReturning() {
  const how = performance.getEntriesByType("navigation")[0]?.type;
  return ["back_forward", "reload"].includes(how) || document.referrer === location.href;
}

async function resume(fields) {
  part.setAttribute("aria-busy", "true");
  const drawn = (await fetchPage(fields))?.getElementById(part.id);
  if (drawn) part.replaceChildren(...drawn.childNodes);
  part.removeAttribute("aria-busy");
  part.dispatchEvent(new Event("resumed"));
}

const untouched = "untouched" in part.dataset;
const saved = untouched && (isReturning() || lasting === location.pathname + location.search) && savedFields();
if (saved) resume(saved);
else if (untouched && !lasting) forget();
else save();

// Back then asks for the page afresh, where the browser would refuse to send the form again.
if (!untouched) history.replaceState(null, "", location.href);
for (const name of ["input", "change"]) document.addEventListener(name, ({ target }) => part.contains(target) && save());
part.addEventListener("click", (event) => {
  const question = event.target.closest("[data-forgets-draft]")?.dataset.forgetsDraft;
  if (question && confirm(question)) forget();
  else if (question) event.preventDefault();
});
