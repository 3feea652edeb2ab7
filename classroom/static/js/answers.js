// An assigned ladder: every event goes into the outbox first, and leaves it once it is stored.
import { createBoard } from "./board.js";
import * as outbox from "./outbox.js";

const root = document.getElementById("board");
const { ticket, events: url } = root.dataset;
const offline = document.getElementById("offline-note");
let state = JSON.parse(document.getElementById("board-state").textContent);
let sending = false;
let outdated = false; // another tab may have moved the ladder on
const unanswered = new Map();

// Another tab may deliver an event first. It waits here all the same, until this tab has the board
// that follows from it: else its verdict would be missed, and the next word would seem outdated.
function waiting() {
  for (const event of outbox.waiting(ticket)) unanswered.set(event.id, event);
  return [...unanswered.values()];
}

const board = createBoard(root, (fields) => {
  outbox.add(ticket, { ...fields, follows: waiting().at(-1)?.id ?? state.last_id });
  board.show(state, waiting());
  send();
});

async function exchange() {
  const events = waiting().slice(0, outbox.BATCH);
  outdated = false;
  const response = await outbox.post(url, { events });
  if ([400, 401, 403, 404].includes(response.status)) {
    // Signed out, or another pupil has signed in. The words still go to whom they belong.
    await outbox.deliver(ticket);
    location.assign(root.dataset.home);
    return new Promise(() => {});
  }
  const answer = await response.json();
  if (!response.ok || !answer.rungs) throw new Error("not stored");
  outbox.remove(events.map((event) => event.id));
  for (const event of events) unanswered.delete(event.id);
  if (events.length || answer.revision !== state.revision || state.result) state = answer;
  board.show(state, waiting());
}

async function send() {
  if (sending) return;
  sending = true;
  try {
    while (outdated || waiting().length) await exchange();
    offline.hidden = true;
  } catch {
    outdated = true;
    offline.hidden = !waiting().length;
    if (!offline.hidden) board.say(null);
  }
  sending = false;
}

function catchUp() {
  outdated = true;
  if (!document.hidden) send();
}

board.show(state, waiting());
outbox.keepTrying(send);
send();
addEventListener("storage", (event) => event.oldValue?.includes(ticket) && catchUp());
document.addEventListener("visibilitychange", catchUp);
