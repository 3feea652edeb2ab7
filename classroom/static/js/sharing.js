// A box with data-ticks stands for all the boxes in the list of that id, and follows them.
for (const all of document.querySelectorAll("[data-ticks]")) {
  const list = document.getElementById(all.dataset.ticks);
  const boxes = [...list.querySelectorAll("input")];
  const lead = () => boxes.forEach((box) => (box.checked = all.checked));
  const follow = () => {
    all.checked = boxes.every((box) => box.checked);
    all.indeterminate = !all.checked && boxes.some((box) => box.checked);
  };
  all.addEventListener("change", lead);
  list.addEventListener("change", follow);
  if (all.checked) lead();
  follow();
}
