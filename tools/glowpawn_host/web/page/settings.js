// Every setting, drawn from the firmware's own declarations, and checked by the firmware.

import { $, all, element } from "./dom.js";
import { call, on, request } from "./socket.js";

const BESIDE_THE_GAME = ["level", "clock"];
const values = new Map();

// A rule is words to choose from, a range, or null where any text may be tried.
function control({ name, rule, choices, default: usual }) {
  const shared = {
    "data-setting": name,
    change: ({ target }) => change(name, target.value || usual),
  };
  if (typeof rule === "string") {
    return element("select", shared, ...rule.split(" ").map((word) => element("option", {}, word)));
  }
  const range = rule ? { type: "number", min: rule[0], max: rule[1] } : { autocapitalize: "off" };
  const list = choices?.length ? { list: `choices-${name}` } : {};
  return element("input", { ...shared, ...range, ...list, placeholder: usual });
}

const suggestions = ({ name, choices }) =>
  element(
    "datalist",
    { id: `choices-${name}` },
    ...(choices ?? []).map((value) => element("option", { value })),
  );

const field = (setting) =>
  element(
    "label",
    { title: setting.help },
    setting.label || setting.name,
    control(setting),
    element("small", {}, element("code", {}, setting.name), `: ${setting.help}`),
  );

function show(name, value) {
  values.set(name, value);
  for (const each of all(`[data-setting="${CSS.escape(name)}"]`)) each.value = value;
}

async function change(name, value) {
  await call("ask", `set ${name} ${value}`);
  show(name, values.get(name));
}

on("link", async ({ up }) => {
  const { result } = up ? await request("settings") : {};
  if (!result) return;
  const groups = [...new Set(result.map(({ group }) => group))];
  $("#settings").replaceChildren(
    ...groups.flatMap((name) => [
      element("h3", {}, name ?? ""),
      ...result.filter(({ group }) => group === name).map(field),
    ]),
    ...result.map(suggestions),
  );
  $("#quick").replaceChildren(
    ...result.filter(({ name }) => BESIDE_THE_GAME.includes(name)).map(field),
  );
  for (const { name, value } of result) show(name, value);
});
on("setting", async ({ names }) => {
  const { result = [] } = await request("settings", names.join(" "));
  for (const { name, value } of result) show(name, value);
});
