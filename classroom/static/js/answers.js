// An assigned ladder: every event goes into the outbox first, and leaves it once it is stored.
// A board without a ticket is no stored answer: its events wait in this page alone, and whatever
// the server gives as `carried` goes back with them.
import { createBoard } from "./board.js";
import * as outbox from "./outbox.js";

const root = document.getElementById("board");
const { ticket, events: url } = root.dataset;
const offline = document.getElementById("offline-note");
const serverBreak = document.getElementById("break-note");
let state = JSON.parse(document.getElementById("board-state").textContent);
let sending = false;
let outdated = false; // another tab may have moved the ladder on
let unreachable = false;
let lastStatus; // of the server's last answer, if one came
let askedHint; // its id
const unanswered = new Map();

// Another tab may deliver an event first. It waits here all the same, until this tab has the board
// that follows from it: else its verdict would be missed, and the next word would seem outdated.
function waiting() {
  for (const event of outbox.waiting(ticket)) unanswered.set(event.id, event);
  return [...unanswered.values()];
}

// A hint is stored as withdrawn, and sent as wanted only while the pupil is waiting to see it.
// So one that the network held up costs nothing, whichever page delivers it.
const toSend = () => waiting().map((event) => (event.id === askedHint ? { ...event, withdrawn: false } : event));

function show() {
  const events = toSend().filter((event) => !event.withdrawn);
  board.show(state, events, unreachable);
}

const board = createBoard(root, (fields) => {
  const isHint = fields.action === "hint";
  const follows = waiting().pop()?.id ?? state.last_id;
  const event = outbox.newEvent({ ...fields, follows, ...(isHint && { withdrawn: true }) });
  if (ticket) outbox.add(ticket, event);
  else unanswered.set(event.id, event);
  if (isHint) askedHint = event.id;
  show();
  send();
});

async function exchange() {
  const events = toSend().slice(0, outbox.BATCH);
  outdated = false;
  lastStatus = undefined;
  const response = await outbox.post(url, { events, carried: state.carried });
  lastStatus = response.status;
  if ([400, 401, 403, 404, 409].includes(response.status)) {
    // Signed out, or another pupil has signed in. The words still go to whom they belong.
    await outbox.deliver(ticket);
    // To the code page, which leads back here; or to a ladder that has changed under what is carried.
    if ([401, 409].includes(response.status)) location.reload();
    else location.assign(root.dataset.home);
    return new Promise(() => {});
  }
  const answer = await response.json();
  if (!response.ok || !answer.rungs) throw new Error("not stored");
  // Words typed meanwhile build on the refused one. Sent along with it, they count as no faults.
  const typedOn = waiting().length > events.length && events.length < outbox.BATCH;
  if (typedOn && answer.verdict?.tone === "error") return;
  if (ticket) outbox.remove(events.map((event) => event.id));
  for (const event of events) unanswered.delete(event.id);
  if (events.length || answer.revision !== state.revision || state.result) state = answer;
  unreachable = false;
  show();
}

async function send() {
  if (sending) return;
  sending = true;
  try {
    while (outdated || waiting().length) await exchange();
  } catch {
    outdated = true;
    const isNews = askedHint || !unreachable;
    askedHint = undefined;
    unreachable = waiting().length > 0;
    if (unreachable && isNews) show();
  }
  serverBreak.hidden = !unreachable || lastStatus !== 503;
  offline.hidden = !unreachable || lastStatus === 503;
  sending = false;
}

function catchUp() {
  outdated = true;
  if (!document.hidden) send();
}

show();
outbox.keepTrying(send);
send();
addEventListener("storage", (event) => event.oldValue?.includes(ticket) && catchUp());
document.addEventListener("visibilitychange", catchUp);
