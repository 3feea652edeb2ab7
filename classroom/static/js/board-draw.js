// Words as elements. Text only ever goes in as text.
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

export function icon(name) {
  const made = document.querySelector("#board-icon").content.firstElementChild.cloneNode(true);
  const use = made.firstElementChild;
  use.setAttribute("href", use.getAttribute("href").replace(/#.*/, `#${name}`));
  return made;
}

export const plainTiles = (boxes) => [...boxes].map((text) => ({ text, changed: false }));

// A split digraph (a-e) is one sound in two linked boxes, around the box that follows it.
function drawnTiles(tiles) {
  const drawn = [];
  let owed = null;
  for (const tile of tiles.map((each, box) => ({ ...each, box }))) {
    const splits = /^.-e$/.test(tile.text);
    drawn.push(splits ? { ...tile, text: tile.text[0], split: true } : tile);
    if (owed) drawn.push(owed);
    owed = splits ? { ...tile, text: "e" } : null;
  }
  return owed ? [...drawn, ...plainTiles([""]), owed] : drawn;
}

function silenceInWords(tile, at) {
  const { silentLetter, silentBox } = document.querySelector("#board").dataset;
  return tile.text ? silentLetter.replace("{letter}", tile.text) : silentBox.replace("{number}", at + 1);
}

export function drawWord(tiles, spoken = "", className = "") {
  const boxes = drawnTiles(tiles).map((tile) => {
    const marks = ["changed", "split", "wide", "nonsense", "silent", "shown", "caret", "wrong", "kept", "chosen"].filter((mark) => tile[mark]);
    const box = element("span", ["tile", ...marks].join(" "), tile.text);
    if ("box" in tile) box.dataset.box = tile.box;
    box.setAttribute("aria-hidden", "true");
    return box;
  });
  const word = element("span", `word ${className}`, spoken && element("span", "unseen", spoken), ...boxes);
  if (spoken && tiles[0]?.nonsense) word.append(element("span", "made-up", document.querySelector("#board").dataset.nonsense));
  word.append(...tiles.flatMap((tile, at) => (tile.silent ? [element("span", "unseen aside", silenceInWords(tile, at))] : [])));
  word.translate = false;
  word.style.setProperty("--boxes", boxes.length + tiles.filter((tile) => tile.wide).length);
  return word;
}
