// The daily result to pass on. site.js copies it; Web Share needs HTTPS, so it may be missing.
const card = document.getElementById("share");
const field = document.getElementById("share-text");
const button = document.getElementById("share-button");

if (card && navigator.share) {
  button.hidden = false;
  button.addEventListener("click", () => navigator.share({ text: field.value }).catch(() => {})); // as when it is cancelled
}

export function showShare({ share: result }) {
  if (!card) return;
  card.hidden = !result;
  field.value = `${result}\n${card.dataset.link}`;
}
