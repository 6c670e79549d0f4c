// PGN files: opening one, the list of its games, and saving them again.

import { agreed, ask, open } from "./dialogs.js";
import {
  $,
  button,
  counted,
  download,
  element,
  icon,
  onClick,
  onSubmit,
  redraw,
  write,
} from "./dom.js";
import { call, last, on, request, upload } from "./socket.js";
import { go } from "./tabs.js";

const PAGE = 50;
const dialog = $("#shelf");
let first = 0;

async function choose(place) {
  if (!(await call("shelf", { do: "open", place })).error) go("analyse");
}

async function remove(place) {
  if (await agreed(`Take game ${place + 1} off this list?`, "Take it off"))
    call("shelf", { do: "remove", place });
}

function row({ place, players, event, date, result, fault }) {
  const about = [event, date].filter((text) => text && !text.startsWith("?")).join(" \u00b7 ");
  const game = button(element("span", { class: "quiet" }, place + 1), () => choose(place));
  game.append(
    element("b", {}, players),
    element("span", {}, result),
    element("small", { class: fault ? "refusal" : "" }, fault ? `Cannot be read: ${fault}` : about),
  );
  return element(
    "li",
    {},
    game,
    button(icon("remove"), () => remove(place), { "aria-label": `Remove game ${place + 1}` }),
  );
}

async function list() {
  if (!dialog.open) return;
  const wanted = { do: "list", query: $("#search").value, bad: $("#only-bad").checked, first };
  const { result } = await request("shelf", wanted);
  if (!result) return;
  const { found, games } = result;
  const { count, bad, unread } = last.shelf;
  if (first && !games.length) return turnTo(0);
  redraw($("#rows"), games, row);
  const facts = [
    found === count
      ? counted(count, "game")
      : `${found.toLocaleString("en")} of ${counted(count, "game")}`,
    bad && `${bad} cannot be read`,
    unread && "checking the moves",
  ];
  write("#shelf-news", facts.filter(Boolean).join(" \u00b7 "));
  $("#earlier").disabled = !first;
  $("#later").disabled = first + PAGE >= found;
  $("#save-shelf").disabled = !count;
}

function turnTo(place) {
  first = place;
  $("#rows").scrollTop = 0;
  list();
}

export function openShelf() {
  open(dialog);
  list();
}

// One game goes straight to the board. Of more, the person chooses.
async function take(body, how) {
  const before = how === "add" ? last.shelf.count : 0;
  if ((await upload(`pgn?how=${how}`, body)).error) return false;
  $("#search").value = "";
  $("#only-bad").checked = false;
  const { result } = await request("shelf", { do: "list", query: "", first: before });
  if (result?.found === before + 1) go("analyse");
  else turnTo(before - (before % PAGE));
  return true;
}

$("#pgn-file").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  const ways = [
    ["Add to the list", "add"],
    ["Replace the list", "replace"],
  ];
  const how =
    file && last.shelf.changed
      ? await ask("The list has changes that are not in a file of yours.", ways)
      : "replace";
  if (file && how) await take(file, how);
  target.value = "";
});
onSubmit("#paste", async ({ pgn }) => {
  if (await take(pgn.value, "add")) pgn.value = "";
});
onClick("#open-shelf", openShelf);
onClick("#blank", async () => (await call("tree", { do: "new" })).error || go("analyse"));
onClick("#save-shelf", async () => {
  const { result } = await call("shelf", { do: "pgn" });
  if (result) download("glowpawn-analysis.pgn", result);
});
onClick("#earlier", () => turnTo(first - PAGE));
onClick("#later", () => turnTo(first + PAGE));
for (const filter of [$("#search"), $("#only-bad")])
  filter.addEventListener("input", () => turnTo(0));
on("shelf", list);
