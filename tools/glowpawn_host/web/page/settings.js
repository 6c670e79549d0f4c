// The Settings tab: the page's own preferences, and every setting that the firmware declares.

import { $, all, element, redraw, shape } from "./dom.js";
import { field } from "./fields.js";
import { call, on, request } from "./socket.js";
import { declared } from "./values.js";

const QUIET_ZONE = 4; // modules round a QR code
const FIRST = ["Game", "Board"];

const fieldsFor = (names) =>
  names.filter((name) => declared.has(name)).map((name) => field(declared.get(name)));

function group([title, names]) {
  const fields = element("div", { class: "fields" }, ...fieldsFor(names));
  return element("section", { class: "card" }, element("h2", {}, title), fields);
}

function invitation({ address, rows }) {
  const side = rows.length + 2 * QUIET_ZONE;
  const dots = rows.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  const box = {
    viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`,
    role: "img",
    "aria-label": "QR code",
  };
  const words = element(
    "figcaption",
    {},
    `A phone on this network can scan this, or open ${address}`,
  );
  return element("figure", {}, shape("svg", box, shape("path", { d: dots.join("") })), words);
}

on("values", () => {
  const sections = new Map(FIRST.map((title) => [title, []]));
  for (const { name, section } of declared.values())
    sections.set(section, [...(sections.get(section) ?? []), name]);
  redraw(
    $("#groups"),
    [...sections].filter(([, names]) => names.length),
    group,
  );
  for (const box of all("[data-fields]")) redraw(box, [box.dataset.fields.split(" ")], fieldsFor);
});
on("preferences", async ({ sound, look }) => {
  $("#sound").checked = sound;
  $("#look").value = document.documentElement.dataset.look = look;
  redraw($("#phone"), (await request("phone")).result ?? [], invitation);
});
$("#sound").addEventListener("change", ({ target }) => call("prefer", { sound: target.checked }));
$("#look").addEventListener("change", ({ target }) => call("prefer", { look: target.value }));
