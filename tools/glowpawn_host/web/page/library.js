// The library: every game that was played, with a picture of where it stands.

import {
  $,
  button,
  counted,
  download,
  element,
  man,
  menOf,
  onClick,
  SQUARES,
  write,
} from "./dom.js";
import { jobs } from "./jobs.js";
import { notify } from "./notices.js";
import { announce, call, last, on, request, run } from "./socket.js";
import { go } from "./tabs.js";

const PAGE = 24;
const placements = new Map();
let games = [];
let shown = PAGE;
let stale = true; // Reading the list keeps a board busy, so it is read only when it may differ.
let drawing = Promise.resolve();

// One at a time, so that a slow board answers the person between two pictures.
function picture({ number, plies, result }) {
  const node = element("div", { class: "diagram", role: "img", "aria-label": "The position" });
  const key = `${number} ${plies} ${result}`;
  drawing = drawing.then(async () => {
    if (!node.checkVisibility()) return;
    if (!placements.get(key)) placements.set(key, (await request("position", `${number}`)).result);
    const men = menOf(placements.get(key) ?? "8/".repeat(8));
    node.append(
      ...SQUARES.map((name) =>
        element("i", { "data-square": name }, men[name] ? man(men[name]) : ""),
      ),
    );
  });
  return node;
}

function card(game) {
  const { number, finished, white, black, date, result, plies } = game;
  const bring = (then) => async () => {
    if (!(await run(`${finished ? "games" : "resume"} ${number}`)).error) then();
  };
  const facts = [finished ? result : "Unfinished", counted(Math.ceil(plies / 2), "move"), date];
  const ways = [
    button(
      finished ? "Open" : "Resume",
      bring(() => go("play")),
      { class: finished ? "" : "main" },
    ),
    button("Review", bring(jobs.review)),
    button("Analyse", bring(jobs.analyse)),
  ];
  return element(
    "li",
    { class: "card" },
    picture(game),
    element("h3", {}, `${number}. ${white} \u2013 ${black}`),
    element(
      "p",
      { class: "quiet" },
      facts.filter((fact) => !fact.startsWith("?")).join(" \u00b7 "),
    ),
    element("div", { class: "pair" }, ...ways),
  );
}

function draw() {
  const words = $("#sift").value.toLowerCase().split(/\s+/);
  const text = (game) =>
    [game.white, game.black, game.date, game.finished ? game.result : "unfinished"]
      .join(" ")
      .toLowerCase();
  const own = games.filter((game) => game.players.includes(last.people?.current ?? 1));
  const fitting = own.filter((game) => words.every((word) => text(game).includes(word)));
  $("#cards").replaceChildren(...fitting.slice(0, shown).map(card));
  $("#more-cards").hidden = fitting.length <= shown;
  write(
    "#library-news",
    own.length ? counted(fitting.length, "game") : "No game has been played yet.",
  );
}

on("link ending new move rewind seated", () => {
  stale = true;
});
on("hello", () => placements.clear());
on("people", draw);
on("tab link seated", async () => {
  if (last.tab.name !== "games" || !last.link?.up) return;
  if (last.game?.online)
    return write("#library-news", "The list waits until the online game is over.");
  if (stale) {
    write("#library-news", "Reading the list.");
    const { result } = await call("library");
    [games, stale] = [result ?? games, !result];
    announce({ kind: "library", games });
  }
  draw();
});
$("#sift").addEventListener("input", draw);
onClick("#more-cards", () => {
  shown += PAGE;
  draw();
});
onClick("#save-game", async () => {
  const { result } = await call("ask", "pgn");
  if (result) download("glowpawn-game.pgn", result.join("\n"));
});
onClick("#save-games", async () => {
  const { result } = await call("games");
  if (result?.games.length) download("glowpawn-games.pgn", result.pgn);
  else if (result) notify("no game has been finished yet", "refusal");
});
