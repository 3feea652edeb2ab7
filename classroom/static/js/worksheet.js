// A change of rules may change the ladders, so the list of them follows, as the preview does.
import { fetchPage } from "./drafts.js";

const form = document.getElementById("print");
let asked = 0;
let rulesChanged = false;

form.addEventListener("input", ({ target }) => (rulesChanged ||= Boolean(target.closest("[data-rules]"))));
// "Capital letters" follows the word list into and out of a language whose nouns they would hide.
let lexicon = form.elements.lexicon.value;
for (const name of ["pageshow", "resumed"]) addEventListener(name, () => (lexicon = form.elements.lexicon.value), { capture: true });
form.addEventListener("input", ({ target }) => {
  if (target.name !== "lexicon") return;
  const { capitals } = form.elements;
  const suits = (name) => !capitals.dataset.notFor?.split(" ").includes(name);
  if (suits(target.value) !== suits(lexicon)) capitals.checked = suits(target.value);
  lexicon = target.value;
});

form.addEventListener("previewing", async () => {
  if (!rulesChanged) return;
  rulesChanged = false;
  const turn = ++asked;
  const page = await fetchPage(new FormData(form));
  if (!page || turn !== asked) return;
  const [list, old] = [page, document].map((each) => each.getElementById("on-sheet"));
  if (list && !list.isEqualNode(old)) old.replaceWith(list);
  followLanguage(page.getElementById("print"));
});

// Each language has its own graphemes and spelling lists, so the picker is drawn again for them.
function followLanguage(drawn) {
  const offer = ({ elements }) => `${elements.taught_in?.value} ${[...(elements.spelling_list ?? [])].map((each) => each.value)}`;
  if (!drawn || drawn.elements.lexicon.value !== form.elements.lexicon.value || offer(drawn) === offer(form)) return;
  const focused = document.activeElement.id;
  form.querySelector(".card").replaceWith(drawn.querySelector(".card"));
  document.getElementById(focused)?.focus();
  form.dispatchEvent(new Event("resumed"));
}
