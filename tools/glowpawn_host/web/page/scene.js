// What the large board shows, which depends on the tab. A scene is worked out afresh each time.
//
// `key` changes with the position. `men` and `marks` are by square, and `shapes` are arrows.
// `gestures` and `premoves` come from the server, so the page knows no rules. `play` resolves when
// its move has been taken or refused, and `refuse` asks why two squares are no move. With `point`,
// a press on a square goes there instead. With `carry`, any man can be dragged anywhere. `lift`
// hears each man that is picked, and `grades` says how good each gesture is.

import { announce, last } from "./socket.js";

const BARE = { key: "", men: {}, marks: {}, shapes: [], gestures: {}, premoves: [], step() {} };
const sources = {};

export function provide(tabs, source) {
  for (const tab of tabs.split(" ")) sources[tab] = source;
}

export const scene = () => ({ ...BARE, ...sources[last.tab?.name]?.() });

export const sceneChanged = () => announce({ kind: "scene" });

// The marks of a position that the server has described.
export function marksOf({ move, check }) {
  const moved = move ? { [move.slice(0, 2)]: "moved", [move.slice(2, 4)]: "moved" } : {};
  return check ? { ...moved, [check]: "check" } : moved;
}
