// The connection to `glowpawn web`: its news, and requests to it.

import { $, capitalised } from "./dom.js";

const RETRY_MS = 1000;
const ERROR_MS = 7000;

// The last message of each kind.
export const last = {};

const listeners = new EventTarget();
const waiting = new Map();
let socket;
let count = 0;
let errorTimer;

export function on(kinds, listener) {
  for (const kind of kinds.split(" ")) {
    listeners.addEventListener(kind, (event) => listener(event.detail));
  }
}

export function announce(message) {
  last[message.kind] = message;
  listeners.dispatchEvent(new CustomEvent(message.kind, { detail: message }));
}

export function showError(text) {
  $("#error").textContent = capitalised(text);
  $("#error").hidden = !text;
  clearTimeout(errorTimer);
  if (text) errorTimer = setTimeout(showError, ERROR_MS, "");
}

// Resolves to { result } or { error }.
export function request(action, text = "") {
  if (socket.readyState !== WebSocket.OPEN) {
    return Promise.resolve({ error: "this page is not connected" });
  }
  count += 1;
  socket.send(JSON.stringify({ id: count, action, text }));
  return new Promise((resolve) => waiting.set(count, resolve));
}

// As `request`, for what the player asked for: an error is shown.
export async function call(action, text) {
  showError("");
  const reply = await request(action, text);
  if (reply.error) showError(reply.error);
  announce({ kind: "remedies", lines: reply.remedies });
  return reply;
}

export const run = (line) => call("run", line);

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
