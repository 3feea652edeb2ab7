// What a pupil's letters make of a rung in whose boxes some letters stand already.
// She may type only the missing ones, or the whole word straight through those that stand.
// `standing` has a letter or "" for each box; `typed` is a list of letters.

const countGaps = (standing) => standing.filter((letter) => !letter).length;
const agrees = (standing, typed) => typed.every((letter, at) => !standing[at] || standing[at].toLowerCase() === letter);

function intoGaps(standing, typed) {
  const rest = [...typed];
  return standing.map((letter) => (letter ? { text: letter, shown: true } : { text: rest.shift() ?? "" }));
}

function typesThrough(standing, typed) {
  const gaps = countGaps(standing);
  // Where only one letter is missing, a single one is meant for it.
  return typed.length > gaps || (Boolean(standing[0]) && agrees(standing, typed) && gaps > 1 && typed.length > 0);
}

// The boxes as they are drawn, the caret among them.
export function spelledTiles(standing, typed) {
  if (typesThrough(standing, typed)) {
    const length = Math.max(standing.length, typed.length + !standing.length);
    // After a slip the standing letters are out of step, and would pass for hers.
    const rest = agrees(standing, typed) ? standing : [];
    return Array.from({ length }, (_, at) => ({ text: rest[at] || typed[at] || "", shown: at >= typed.length, caret: at === typed.length }));
  }
  const tiles = standing.length ? intoGaps(standing, typed) : [{ text: "" }];
  const caret = tiles.findIndex((tile) => !tile.text);
  return tiles.map((tile, at) => ({ ...tile, caret: at === caret }));
}

// The word that is sent. A whole word with a slip in it is sent as it was typed.
export function spelledWord(standing, typed) {
  if (!typed.length) return "";
  if (typed.length === countGaps(standing) || !typesThrough(standing, typed)) {
    return intoGaps(standing, typed).map((tile) => tile.text).join("").toLowerCase();
  }
  const rest = standing.slice(typed.length);
  return [...typed, ...(agrees(standing, typed) && rest.every(Boolean) ? rest : [])].join("");
}
