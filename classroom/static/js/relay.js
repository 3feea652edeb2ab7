// A team's ladder. The pupil in turn answers on the board, and the others suggest words on it.
import { element, icon } from "./board-draw.js";
import { createBoard } from "./board.js";
import { post } from "./outbox.js";
import { setClock } from "./relay-clock.js";
import { createQueue } from "./relay-queue.js";

const POLL_MS = 2000;
const TIMEOUT_MS = 10000;
const byId = (id) => document.getElementById(id);
const [root, text] = [byId("board"), byId("team").dataset];
const url = root.dataset.team;
const queue = createQueue(`${document.body.dataset.pupil}.${url}`);
const enterLabel = [...byId("enter").childNodes];
let state = JSON.parse(byId("relay-state").textContent);
let shown = state.board; // kept while only the team changes, so that its verdict stays
let busy = false;
let unreachable = false;

function act(fields) {
  const suggests = fields.action === "word" && !state.may_answer;
  if (!suggests && fields.action !== "skip" && !state.may_answer) return;
  queue.add({ ...fields, ...(suggests && { action: "suggest" }), turn: state.turn });
  draw();
  exchange();
}
const board = createBoard(root, act);

function drawTeam() {
  const names = state.members.map(({ name, in_turn }) => {
    const item = element("li", "", name);
    if (in_turn) item.setAttribute("aria-current", "true");
    return item;
  });
  byId("line-up").replaceChildren(...names);
  if (byId("turn").textContent !== state.headline) byId("turn").textContent = state.headline;
  byId("pass").hidden = !state.skip_label;
  byId("pass").lastElementChild.textContent = state.skip_label;
  byId("ideas").replaceChildren(...state.members.filter((member) => member.suggestion).map(drawIdea));
  byId("team").classList.toggle("my-turn", state.may_answer);
  root.classList.toggle("watching", !state.may_answer);
  byId("enter").replaceChildren(...(state.may_answer ? enterLabel : [icon("suggest"), text.suggest]));
  setClock(state.seconds_left);
}

function drawIdea({ name, suggestion: word }) {
  const idea = element(state.may_answer ? "button" : "span", "idea", icon("suggest"), element("strong", "", word), element("small", "", name));
  idea.translate = false;
  if (!state.may_answer) return idea;
  idea.setAttribute("aria-label", text.take.replace("{word}", word));
  idea.addEventListener("click", () => queue.all().some((event) => event.word === word) || act({ action: "word", word }));
  return idea;
}

function draw() {
  if (!shown && state.phase === "over") return location.replace(root.dataset.home); // called off, or drawn again
  byId("gathering").hidden = Boolean(shown);
  byId("relay-offline").hidden = !unreachable;
  root.hidden = !shown;
  if (!shown) return;
  // A word that is on its way stands on the rung that waits for it, and no other may follow it.
  const word = queue.all().find((event) => event.action === "word" && event.turn === state.turn);
  const empty = shown.rungs.findIndex((rung, at) => at && !rung.word);
  root.classList.toggle("stalled", unreachable && Boolean(word));
  board.show(shown, word ? [{ ...word, position: empty > 0 ? empty : undefined }] : [], unreachable);
}

function take(answer, isOwn) {
  const hasMoved = answer.rung_turn !== state.rung_turn;
  if (hasMoved && !isOwn) {
    // Half a word was meant for the rung that a teammate has just climbed.
    const input = byId("entry").elements.word;
    input.value = "";
    input.dispatchEvent(new Event("input"));
  }
  if (isOwn || hasMoved || answer.phase !== state.phase || answer.turn !== state.turn) shown = answer.board;
  state = answer;
  drawTeam();
}

function poll() {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), TIMEOUT_MS);
  return fetch(`${url}?seen=${state.stamp}`, { redirect: "error", signal: abort.signal });
}

// Sends the first event that waits, or else asks for news. Returns whether anything came.
async function request() {
  const [event] = queue.all();
  const response = await (event ? post(url, event) : poll());
  if ([401, 403, 404].includes(response.status)) {
    // Signed out, or no longer in a team. The code page leads back here, where the word still waits.
    if (response.status === 404) queue.drop(() => true);
    location.assign(response.status === 404 ? root.dataset.home : location.href);
    return new Promise(() => {});
  }
  if (response.status === 204) return false;
  const answer = response.status === 400 ? null : await response.json();
  if (answer && !answer.stamp) throw new Error("no answer");
  queue.drop((each) => each === event);
  if (answer && answer.team !== state.team) location.reload(); // in another team now
  else if (answer) take(answer, Boolean(event));
  return true;
}

async function exchange() {
  if (busy) return;
  busy = true;
  const wasUnreachable = unreachable;
  try {
    do {
      const isNews = (await request()) || unreachable;
      unreachable = false;
      if (isNews) draw();
    } while (queue.all().length);
  } catch {
    unreachable = true;
    // Only words wait: a hint or a skip that came later would surprise the team.
    queue.drop((event) => !["word", "suggest"].includes(event.action));
    if (!wasUnreachable) draw();
  }
  busy = false;
}

byId("pass").addEventListener("click", (event) => event.detail < 2 && act({ action: "skip" }));
const keepUp = () => (queue.all().length || (!document.hidden && state.phase !== "over")) && exchange();
setInterval(keepUp, POLL_MS);
addEventListener("online", keepUp);
document.addEventListener("visibilitychange", keepUp);
drawTeam();
draw();
keepUp();
