// Loaded ahead of the fast Pico, to give it pins. A request's `pins` says how the inputs behave,
// and has the edges so far written beside the flash image. wired.py makes sense of them.
const fs = require("fs");
const readline = require("readline");
const { RP2040, GPIOPinState } = require("rp2040js");

let chip;
let wiring = { watched: [], selects: [], table: [] };
let edges = [];
const level = (pin) => +(chip.gpio[pin].value !== GPIOPinState.Low); // a released pin is pulled up

// A row of the table has each input's level, for one state of the select pins.
function drive() {
  const row = wiring.selects.reduce((sum, pin, bit) => sum | (level(pin) << bit), 0);
  for (const [pin, high] of wiring.table[row] ?? []) chip.gpio[pin].setInputValue(!!high);
}

// An I2C device must answer within the clock's own cycle, so that much of it is modelled here.
let clocks = 0;
let address = 0;
function acknowledge(pin, high) {
  const { sda, scl, addresses } = wiring;
  if (pin === sda && level(scl)) clocks = address = 0;
  else if (pin === scl && high && ++clocks <= 7) address = (address << 1) | level(sda);
  else if (pin === scl && !high) {
    chip.gpio[sda].setInputValue(!(clocks % 9 === 8 && addresses.includes(address)));
  }
}

const { loadBootrom } = RP2040.prototype;
RP2040.prototype.loadBootrom = function (words) {
  chip = this;
  chip.gpio.forEach((gpio, pin) => {
    let before = 1;
    gpio.addListener(() => {
      if (level(pin) === before) return;
      before = level(pin);
      if (wiring.selects.includes(pin)) drive();
      if (wiring.watched.includes(pin)) edges.push([chip.clock.nanos / 1e9, pin, before]);
      acknowledge(pin, before);
    });
  });
  loadBootrom.call(this, words);
};

const { createInterface } = readline;
readline.createInterface = (options) =>
  createInterface(options).on("line", (line) => {
    const { pins } = JSON.parse(line);
    if (!pins) return;
    if (!wiring.watched.length) for (const pin of pins.watched) chip.gpio[pin].setInputValue(true);
    wiring = pins;
    drive();
    fs.writeFileSync(process.argv[3] + ".edges", JSON.stringify(edges));
    edges = [];
  });
