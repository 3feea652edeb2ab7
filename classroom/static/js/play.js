// A free game. Moves wait in the browser, beside the game itself, until the server has judged them.
import { createBoard } from "./board.js";
import { keepTrying, post } from "./outbox.js";
import { showShare } from "./play-share.js";
import { showStats, today } from "./play-stats.js";
import { forgetOldGames, gameSlot, keepTally, tallyOf } from "./play-store.js";

const find = (id) => document.getElementById(id);
const root = find("board");
const { player, games, moves } = root.dataset;
const order = JSON.parse(find("game-order").textContent);
const isDaily = order.mode === "daily";
let slot, turn, sending, refused, unreachable, slip;

const board = createBoard(root, (move) => {
  slot.write({ pending: [...slot.read().pending, { ...move, id: Math.random() }] });
  show();
  send();
});

const show = () => board.show(turn.board, slot.read().pending, unreachable);

function openGame() {
  if (isDaily) {
    order.day = find("day").dateTime = today();
    const { lang } = document.documentElement;
    const locale = navigator.languages.find((tag) => tag.split("-")[0] === lang) ?? lang; // en-GB puts the day first
    const date = new Date().toLocaleDateString(locale, { weekday: "long", day: "numeric", month: "long" });
    find("day").textContent = `${date} ·`;
  }
  slot = gameSlot(player, Object.values(order).join("."));
  // A finished game stays for a reload. Only the day's ladder cannot be played again.
  const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (slot.read().over && !isDaily && !reloaded) slot.clear();
  send();
}

const isBehind = () => !turn || unreachable || slot.read().game !== turn.game || slot.read().pending.length > 0;
const dayHasPassed = () => isDaily && order.day !== today();

async function exchange() {
  const { game, pending: [move] } = slot.read();
  const response = await (game ? post(moves, { action: "look", ...move, game, tally: tallyOf(player) }) : post(games, order));
  const answer = await response.json();
  const now = slot.read();
  if (now.game !== game || (move && now.pending[0]?.id !== move.id)) return; // another tab was quicker
  const pending = now.pending.slice(game && move ? 1 : 0);
  if (response.ok) {
    if (answer.tally) keepTally(answer.tally);
    const over = Boolean(answer.board.result);
    slot.write({ game: answer.game, over, pending: over ? [] : pending });
    // Of words that waited together, the first refused one is the slip; the rest only built on it.
    slip = answer.board.verdict?.tone === "error" && (slip || answer.board.verdict);
    if (slip) answer.board.verdict = slip;
    if (!pending.length) slip = false;
    unreachable = false;
    draw(answer);
  } else if (response.status === 409) {
    // Someone else has signed in, or the server no longer knows this game.
    if (!turn) return slot.clear();
    refused = true;
    location.reload();
  } else if (response.status === 400 && answer.tally) keepTally(null); // damaged beyond reading
  else if (response.status === 400 && game && move) slot.write({ pending });
  else if (response.status === 400 && game) slot.clear();
  else if ([400, 401, 403].includes(response.status)) refuse(answer.detail);
  else throw new Error("not judged");
}

function refuse(reason = "") {
  refused = root.hidden = true;
  find("refusal-text").textContent = reason;
  find("refusal").hidden = false;
}

function draw(answer) {
  const justEnded = answer.board.result && !turn?.board.result;
  turn = answer;
  delete root.dataset.dealing;
  find("task").textContent = turn.task;
  if (turn.given_up) find("key").open = true;
  showShare(turn);
  offerToday();
  show();
  if (justEnded) showStats(root.dataset);
}

async function send() {
  if (sending) return;
  sending = true;
  try {
    while (!refused && isBehind()) await exchange();
    find("offline-note").hidden = true;
  } catch {
    find("offline-note").hidden = false;
    // A hint that cannot be shown now would come too late, and cost a mark all the same.
    const { pending } = slot.read();
    const kept = pending.filter((move) => move.action !== "hint");
    const isNews = !unreachable || kept.length < pending.length;
    slot.write({ pending: kept });
    unreachable = true;
    if (turn && isNews) show();
  }
  sending = false;
}

function offerToday() {
  if (isDaily) find("another").hidden = !dayHasPassed();
}

find("another")?.addEventListener("click", () => {
  if (!isDaily) slot.clear();
  location.reload();
});
// A ladder in progress outlasts midnight. A tablet that wakes with none in progress moves on.
document.addEventListener("visibilitychange", () => {
  const inProgress = slot.read().pending.length || (turn?.started && !turn.board.result);
  if (!document.hidden && dayHasPassed() && !inProgress) location.reload();
  else if (!document.hidden) send();
});
keepTrying(() => {
  offerToday();
  if (slot.read().pending.length || !turn || unreachable) send();
});
forgetOldGames();
openGame();
