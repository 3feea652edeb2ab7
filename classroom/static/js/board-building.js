// A word that is built by taps. A draft is {boxes, cursor, aimed, changed, mended}. `cursor` is the box that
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
  return { boxes, cursor: first ?? 0, aimed: first !== undefined, changed: false };
}

// In a word that is a box too long, the tapped tile is the one that goes.
export function chooseBox(rung, draft, at) {
  if (isKept(rung, at)) return draft;
  // The tile first and then its box means the same as the other way round.
  const tileCameFirst = rung.carried?.length <= rung.tiles.length && !draft.aimed && draft.mended?.length === 1;
  if (tileCameFirst) return placeTile(rung, { ...firstDraft(rung), cursor: at, aimed: true }, draft.boxes[0]);
  if (draft.boxes.length <= (rung.tried ?? rung.tiles).length) return { ...draft, cursor: at, aimed: true };
  return { boxes: draft.boxes.filter((_box, index) => index !== at), cursor: null, aimed: true, changed: true };
}

// In a word that is a box too short, the tile pushes the others along.
export function placeTile(rung, draft, tile) {
  if (draft.cursor === null) return draft;
  const size = (rung.tried ?? rung.tiles).length;
  const boxes = [...draft.boxes];
  boxes.splice(draft.cursor, boxes.length < size ? 0 : 1, tile);
  const open = rung.carried || rung.tried || isFilledIn(rung) ? marked(rung) : [...boxes.keys()].filter((at) => !boxes[at]);
  const onward = draft.cursor + 1 < size ? draft.cursor + 1 : null;
  const cursor = draft.aimed ? open.find((each) => each > draft.cursor) ?? draft.cursor : onward;
  return { boxes: boxes.slice(0, size), cursor, aimed: draft.aimed, changed: true, mended: [...new Set([...(draft.mended ?? []), draft.cursor])] };
}

export function builtTiles(rung, { boxes, cursor, aimed, changed, mended = [] }) {
  const frames = rung.tried ?? rung.tiles;
  const fits = boxes.length === frames.length;
  // An arrow on the first box of a carried word would pass for advice.
  const pointed = aimed || changed || !rung.carried ? cursor : null;
  return Array.from({ length: Math.max(frames.length, boxes.length) }, (_, box) => ({
    text: (box ? boxes[box]?.toLowerCase() : boxes[box]) ?? "", // a capital that is pushed along turns small
    shown: !rung.tried && !mended.includes(box),
    kept: isKept(rung, box),
    wrong: frames[box]?.wrong && !mended.includes(box),
    changed: fits && frames[box].changed,
    silent: fits && frames[box].silent,
    chosen: box === pointed,
  }));
}
