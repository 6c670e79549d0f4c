// Every setting, drawn from the firmware's own declarations, and checked by the firmware.

import { $, all, element } from "./dom.js";
import { call, on, request } from "./socket.js";

const BESIDE_THE_GAME = ["level", "clock"];
const values = new Map();

// A rule is words to choose from, a range, or null where any text may be tried.
function control({ name, rule, default: usual }) {
  const shared = {
    "data-setting": name,
    change: ({ target }) => change(name, target.value || usual),
  };
  if (typeof rule === "string") {
    return element("select", shared, ...rule.split(" ").map((word) => element("option", {}, word)));
  }
  const range = rule ? { type: "number", min: rule[0], max: rule[1] } : { autocapitalize: "off" };
  return element("input", { ...shared, ...range, placeholder: usual });
}

const field = (setting) =>
  element(
    "label",
    { title: setting.help },
    setting.name,
    control(setting),
    element("small", {}, setting.help),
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
  $("#settings").replaceChildren(...result.map(field));
  $("#quick").replaceChildren(
    ...result.filter(({ name }) => BESIDE_THE_GAME.includes(name)).map(field),
  );
  for (const { name, value } of result) show(name, value);
});
on("setting", async ({ names }) => {
  const { result = [] } = await request("settings", names.join(" "));
  for (const { name, value } of result) show(name, value);
});
