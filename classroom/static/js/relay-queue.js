// A relay's events that the server has not acknowledged. They belong to one turn of one lesson, so
// they wait for that relay's page, and never join the outbox that every page delivers.
export function createQueue(name) {
  const key = `laddergram.relay.${name}`;
  let events = [];
  try {
    events = JSON.parse(localStorage.getItem(key)) ?? [];
  } catch {}

  function keep(kept) {
    events = kept;
    try {
      if (events.length) localStorage.setItem(key, JSON.stringify(events));
      else localStorage.removeItem(key);
    } catch {} // storage is switched off or full
  }

  return {
    all: () => events,
    add: (fields) => keep([...events, { ...fields, id: newId() }]),
    drop: (isDone) => keep(events.filter((event) => !isDone(event))),
  };
}

const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
