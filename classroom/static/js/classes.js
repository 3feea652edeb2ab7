// A new class starts in the browser's time zone.
const zones = document.querySelector("[data-detect-zone] [name=time_zone]");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones && [...zones.options].some((option) => option.value === here)) zones.value = here;

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.tickAll) return;
  for (const box of target.form.querySelectorAll(`[name=${target.dataset.tickAll}]`)) {
    box.checked = target.checked;
  }
});
