// The library of games, and PGN in and out.

import { $, button, download, element, onSubmit } from "./dom.js";
import { call, last, on, request, run, showError } from "./socket.js";

const MOST_CHARACTERS = 200000; // only the first game of a file is read
let stale = true; // reading the list keeps a board busy, so it is read only when it may differ
let moved = false; // a move changes only its own game's row, which can wait for the next visit

function row({ number, finished, white, black, date, result, plies }) {
  const moves = Math.ceil(plies / 2);
  const state = finished ? result : `unfinished, ${moves} move${moves === 1 ? "" : "s"}`;
  const when = date.startsWith("?") ? "" : `, ${date}`;
  const line = `${finished ? "games" : "resume"} ${number}`;
  return element(
    "li",
    {},
    button(`${number}. ${white} \u2013 ${black}, ${state}${when}`, () => run(line)),
  );
}

async function list() {
  if (!stale || last.tab.name !== "learn" || !last.link?.up || last.game?.online) return;
  stale = moved = false;
  const { result } = await request("library");
  if (!result) {
    stale = true;
    return;
  }
  const none = element("li", { class: "quiet" }, "No game has been played yet.");
  $("#games").replaceChildren(...(result.length ? result.map(row) : [none]));
}

const open = (pgn) => call("open", pgn.slice(0, MOST_CHARACTERS));

on("link", () => {
  stale = true;
});
on("ending new", ({ whose, returned }) => {
  stale ||= whose === "game" && !returned;
});
on("move", ({ whose }) => {
  moved ||= whose === "game";
});
on("tab", () => {
  stale ||= moved;
});
on("tab link game", list);
onSubmit("#import", async ({ pgn }) => {
  if (!(await open(pgn.value)).error) pgn.value = "";
});
$("#pgn-file").addEventListener("change", async ({ target }) => {
  const bytes = await target.files[0]?.slice(0, MOST_CHARACTERS).arrayBuffer();
  target.value = "";
  if (!bytes) return;
  const text = new TextDecoder().decode(bytes);
  // Older files are in Latin-1, as the PGN standard asks.
  open(text.slice(0, -1).includes("\ufffd") ? new TextDecoder("latin1").decode(bytes) : text);
});
$("#save-game").addEventListener("click", async () => {
  const { result } = await call("ask", "pgn");
  if (result) download("glowpawn-game.pgn", result.join("\n"));
});
$("#save-games").addEventListener("click", async () => {
  const { result } = await call("games");
  if (result?.games.length) download("glowpawn-games.pgn", result.pgn);
  else if (result) showError("no game has been finished yet");
});
