// What free play keeps in the browser. Both shapes must stay readable in every later release:
//   laddergram.tally                 a guest's stats, as the server last returned them (stats.py)
//   laddergram.game.<player>.<name>  {version: 1, game, pending, over, saved}
// `player` is "guest" or a pupil's stand-in, so nobody is shown another's games.
const TALLY = "laddergram.tally";
const GAME = "laddergram.game.";
const KEEP_MS = 30 * 24 * 3600 * 1000;
const unstored = new Map(); // for a browser whose storage is switched off or full

function read(key) {
  try {
    return unstored.get(key) ?? JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function write(key, value) {
  try {
    if (value) localStorage.setItem(key, JSON.stringify(value));
    else localStorage.removeItem(key);
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
}

export const tallyOf = (player) => (player === "guest" ? read(TALLY) : null);
export const keepTally = (tally) => write(TALLY, tally);

export function gameSlot(player, name) {
  const key = `${GAME}${player}.${name}`;
  return {
    key,
    read: () => ({ pending: [], ...read(key) }),
    write: (fields) => write(key, { pending: [], ...read(key), ...fields, version: 1, saved: Date.now() }),
    clear: () => write(key, null),
  };
}

export function forgetOldGames() {
  try {
    const old = (key) => key.startsWith(GAME) && Date.now() - read(key)?.saved > KEEP_MS;
    for (const key of Object.keys(localStorage).filter(old)) write(key, null);
  } catch {}
}
