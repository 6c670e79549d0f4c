// Loaded ahead of the fast Pico, which would hang in machine.reset(): when the watchdog fires,
// this leaves a file beside the flash image, and chips.py then restarts the chip.
const fs = require("fs");
const { RP2040 } = require("rp2040js");

const WATCHDOG = 0x40058000;
const { loadBootrom } = RP2040.prototype;
RP2040.prototype.loadBootrom = function (words) {
  const marker = process.argv[3] + ".reset";
  this.findPeripheral(WATCHDOG).onWatchdogTrigger = () => fs.writeFileSync(marker, "");
  loadBootrom.call(this, words);
};
