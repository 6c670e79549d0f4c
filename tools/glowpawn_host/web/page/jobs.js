// Jobs that take more than one command, or a question first. `data-job` names one in the HTML.

import { agreed } from "./dialogs.js";
import { $ } from "./dom.js";
import { plyShown } from "./game.js";
import { openJournal } from "./journal.js";
import { openNewGame, start } from "./newgame.js";
import { openShelf } from "./shelf.js";
import { call, last, run } from "./socket.js";
import { go } from "./tabs.js";

const SIDES = ["White", "Black"];

const betweenFriends = () => last.game.players.every((kind) => kind === "person");

export const jobs = {
  new: () => openNewGame(),
  quick: () => start({ side: "white" }),
  friend: () => start({ opponent: "friend" }),
  first: () => start({ side: "white", level: "1", clock: "off" }),
  journal: openJournal,
  shelf: openShelf,

  rematch() {
    $("#ending").close();
    const online = last.lichess?.rematch && last.game.site.includes("lichess.org");
    return online ? call("lichess", "rematch") : call("rematch");
  },

  review() {
    go("review");
    return run("review");
  },

  async analyse() {
    const ply = last.tab.name === "analyse" ? "" : plyShown();
    if (!(await call("tree", { do: "copy", with: ply })).error) go("analyse");
  },

  async resign() {
    const who = betweenFriends() ? ` for ${SIDES[last.game.turn]}` : "";
    if (await agreed(`Resign this game${who}?`, "Resign")) await run("resign");
  },

  // Of two people at one board, the second offer accepts the first.
  async draw() {
    if (!betweenFriends()) return run("draw");
    const { turn } = last.game;
    if (!(await agreed(`${SIDES[turn]} offers a draw. Does ${SIDES[1 - turn]} accept?`, "Accept")))
      return;
    if (!(await run("draw")).error && !last.game.result) await run("draw");
  },
};
