// A control for one of the firmware's settings. The firmware checks each value.

import { all, button, capitalised, element } from "./dom.js";
import { notify } from "./notices.js";
import { call, last, on } from "./socket.js";
import { declared, levelLabel, refresh } from "./values.js";

const MOST_STEPS = 100; // of a slider
const saving = new Map(); // how many changes of each setting are on their way
let count = 0;

function show(control) {
  const { name, value, default: usual } = declared.get(control.dataset.setting);
  if (control.type === "checkbox") control.checked = value === "on";
  else if (control.options && ![...control.options].some((option) => option.value === value)) {
    control.add(new Option(name === "level" ? levelLabel(value) : value, value, true, true));
  } else control.value = value;
  control.closest(".field").querySelector("button").disabled = value === usual;
  control.closest(".field").querySelector("output").value = control.type === "range" ? value : "";
  delete control.dataset.touched;
}

const controlsOf = (name) => all(`[data-setting="${CSS.escape(name)}"]`);

async function change(name, value) {
  const { label, rule } = declared.get(name);
  saving.set(name, (saving.get(name) ?? 0) + 1);
  if (value.trim()) await call("ask", `set ${name} ${value}`);
  else
    notify(
      `${label} needs ${rule ? `a number from ${rule[0]} to ${rule[1]}` : "a value"}, so it stays as it was`,
      "refusal",
    );
  await refresh([name]);
  saving.set(name, saving.get(name) - 1);
  if (!saving.get(name)) controlsOf(name).forEach(show);
}

// A rule is words to choose from, a range, or null where any text may be tried.
function controlFor({ name, rule, choices }, id) {
  const select = (values, label) =>
    element("select", {}, ...values.map((value) => new Option(label(value), value)));
  if (name === "level")
    return [
      select(
        last.hello.levels.map(({ value }) => value),
        levelLabel,
      ),
    ];
  if (rule === "on off") return [element("input", { type: "checkbox", class: "switch" })];
  if (typeof rule === "string")
    return [select(rule.split(" "), (word) => (name === "board" ? word : capitalised(word)))];
  if (rule) {
    const slides = rule[1] - rule[0] === MOST_STEPS;
    return [element("input", { type: slides ? "range" : "number", min: rule[0], max: rule[1] })];
  }
  const usual = element("datalist", { id }, ...(choices ?? []).map((value) => new Option(value)));
  return [
    element("input", {
      autocapitalize: "off",
      spellcheck: false,
      ...(choices?.length && { list: id }),
    }),
    usual,
  ];
}

export function field(setting) {
  const { name, label, explanation, default: usual } = setting;
  count += 1;
  const [control, ...more] = controlFor(setting, `choices-${count}`);
  control.dataset.setting = name;
  control.setAttribute("aria-describedby", `about-${count}`);
  control.addEventListener("input", () => {
    control.dataset.touched = "";
  });
  control.addEventListener("change", () =>
    change(
      name,
      control.type === "checkbox" ? ["off", "on"][Number(control.checked)] : control.value,
    ),
  );
  const reset = button("Reset", () => change(name, usual), {
    "aria-label": `Reset ${label} to ${usual}`,
  });
  const node = element(
    "div",
    { class: "field" },
    element("label", {}, label || name, control),
    element("small", { id: `about-${count}` }, explanation),
    element("output", { "aria-hidden": true }),
    reset,
    ...more,
  );
  show(control);
  return node;
}

// What is being written or saved is left alone.
on("values", () => {
  for (const control of all("[data-setting]:not([data-touched])")) {
    if (declared.has(control.dataset.setting) && !saving.get(control.dataset.setting))
      show(control);
  }
});
