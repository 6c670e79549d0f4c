// The connection to `glowpawn web`: its news, and requests to it.

import { notify } from "./notices.js";

const RETRY_MS = 1000;
const MOST_BYTES = 64 << 20;

// The last message of each kind.
export const last = {};

const listeners = new EventTarget();
const waiting = new Map();
let socket;
let count = 0;

export function on(kinds, listener) {
  for (const kind of kinds.split(" ")) {
    listeners.addEventListener(kind, (event) => listener(event.detail));
  }
}

export function announce(message) {
  last[message.kind] = message;
  listeners.dispatchEvent(new CustomEvent(message.kind, { detail: message }));
}

// Resolves to { result } or { error }.
export function request(action, given = "") {
  const text = typeof given === "string" ? given : JSON.stringify(given);
  if (socket?.readyState !== WebSocket.OPEN) {
    return Promise.resolve({ error: "this page is not connected" });
  }
  count += 1;
  socket.send(JSON.stringify({ id: count, action, text }));
  return new Promise((resolve) => waiting.set(count, resolve));
}

// As `request`, for what the player asked for: an error is shown.
export async function call(action, given) {
  notify("");
  const reply = await request(action, given);
  if (reply.error) notify(reply.error, "refusal");
  return reply;
}

export const run = (line) => call("run", line);

// As `call`, for a file or a text.
export async function upload(path, body) {
  let reply = { error: `a file is at most ${MOST_BYTES >> 20} MB` };
  if ((body.size ?? body.length) <= MOST_BYTES) {
    reply = await fetch(`upload/${path}`, { method: "POST", body })
      .then((response) => response.json())
      .catch(() => ({ error: "the file could not be sent" }));
  }
  notify(reply.error ?? "", "refusal");
  return reply;
}

export function connect() {
  socket = new WebSocket(`ws://${location.host}${location.pathname}socket`);
  socket.addEventListener("message", ({ data }) => {
    const message = JSON.parse(data);
    if (message.kind === "reply") {
      waiting.get(message.id)(message);
      waiting.delete(message.id);
    } else {
      announce(message);
    }
  });
  socket.addEventListener("close", () => {
    for (const resolve of waiting.values()) resolve({ error: "the connection was lost" });
    waiting.clear();
    const text = "Lost glowpawn web. Trying again; if you restarted it, open its new address.";
    announce({ kind: "link", up: false, text });
    setTimeout(connect, RETRY_MS);
  });
}
