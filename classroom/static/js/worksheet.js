// A change of rules may change the ladders, so the list of them follows, as the preview does.
import { fetchPage } from "./drafts.js";

const form = document.getElementById("print");
let asked = 0;
let rulesChanged = false;

form.addEventListener("input", ({ target }) => (rulesChanged ||= Boolean(target.closest("[data-rules]"))));
form.addEventListener("previewing", async () => {
  if (!rulesChanged) return;
  rulesChanged = false;
  const turn = ++asked;
  const list = (await fetchPage(new FormData(form)))?.getElementById("on-sheet");
  const old = document.getElementById("on-sheet");
  if (list && turn === asked && !list.isEqualNode(old)) old.replaceWith(list);
});
