// A word that is built by taps. A draft is {boxes, at, aimed, changed, mended}. `at` is the box that
// the next tile goes in: it moves on from left to right, unless a tap, the help or a miss has `aimed` it.
// `mended` lists the boxes that have had a tile.

const isKept = (rung, at) => Boolean(rung.tried) && !rung.tried[at].wrong;
const isFilledIn = (rung) => rung.tiles.some((tile) => tile.text);

// The boxes that the board points at: wrong ones, gaps, or those that the help says will change.
function marked(rung) {
  const isMarked = (tile) => (rung.tried ? tile.wrong : isFilledIn(rung) ? !tile.text : rung.carried && tile.changed);
  return (rung.tried ?? rung.tiles).flatMap((tile, at) => (isMarked(tile) ? [at] : []));
}

export function firstDraft(rung) {
  const boxes = [...((!rung.tried && rung.carried) || (rung.tried ?? rung.tiles).map((tile) => tile.text))];
  const [first] = marked(rung);
  // Where the help points at the box to add, the carried tiles make room for it.
  if (first !== undefined && boxes.length < rung.tiles.length) boxes.splice(first, 0, "");
  return { boxes, at: first ?? 0, aimed: first !== undefined, changed: false };
}

// In a word that is a box too long, the tapped tile is the one that goes.
export function chooseBox(rung, draft, at) {
  if (isKept(rung, at)) return draft;
  // The tile first and then its box means the same as the other way round.
  const tileCameFirst = rung.carried?.length <= rung.tiles.length && !draft.aimed && draft.mended?.length === 1;
  if (tileCameFirst) return placeTile(rung, { ...firstDraft(rung), at, aimed: true }, draft.boxes[0]);
  if (draft.boxes.length <= (rung.tried ?? rung.tiles).length) return { ...draft, at, aimed: true };
  return { boxes: draft.boxes.filter((_box, index) => index !== at), at: null, aimed: true, changed: true };
}

// In a word that is a box too short, the tile pushes the others along.
export function placeTile(rung, draft, tile) {
  if (draft.at === null) return draft;
  const size = (rung.tried ?? rung.tiles).length;
  const boxes = [...draft.boxes];
  boxes.splice(draft.at, boxes.length < size ? 0 : 1, tile);
  const open = rung.carried || rung.tried || isFilledIn(rung) ? marked(rung) : [...boxes.keys()].filter((at) => !boxes[at]);
  const onward = draft.at + 1 < size ? draft.at + 1 : null;
  const at = draft.aimed ? open.find((each) => each > draft.at) ?? draft.at : onward;
  return { boxes: boxes.slice(0, size), at, aimed: draft.aimed, changed: true, mended: [...new Set([...(draft.mended ?? []), draft.at])] };
}

export function builtTiles(rung, { boxes, at, aimed, changed, mended = [] }) {
  const frames = rung.tried ?? rung.tiles;
  const fits = boxes.length === frames.length;
  // An arrow on the first box of a carried word would pass for advice.
  const pointed = aimed || changed || !rung.carried ? at : null;
  return Array.from({ length: Math.max(frames.length, boxes.length) }, (_, box) => ({
    text: boxes[box] ?? "",
    shown: !rung.tried && !mended.includes(box),
    kept: isKept(rung, box),
    wrong: frames[box]?.wrong && !mended.includes(box),
    changed: fits && frames[box].changed,
    silent: fits && frames[box].silent,
    chosen: box === pointed,
  }));
}
