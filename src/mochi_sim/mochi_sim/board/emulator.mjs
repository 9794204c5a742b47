// Runs a UF2 on rp2040js for emulated_chip.py. Messages either way are a letter, a 16-bit length and a payload.
//   in:  R run a slice (battery counts, host bytes)   X reset   H hang   L list the boot's register writes
//   out: B bus packet and S SPI read, each answered in kind   W SPI write   D slice done (host bytes)
import { readFileSync, readSync, writeSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

const { Simulator, GPIOPinState, ConsoleLogger, LogLevel } = await import(pathToFileURL(process.argv[2]));
const uf2 = readFileSync(process.argv[3]);

const FLASH = 0x10000000;
const BOOT_BLOCK_IN_RAM = 0x20041f00;
const PERIPHERALS = { ssi: 0x18000000, first: 0x40000000 };
const PIN = { busDirection: 6, imuChipSelect: 17, emulated: 22 };
const SLICE_NS = 10e6;
// Slices start this long before the firmware's cycles, so that a command has arrived when its cycle looks for it.
const LEAD_NS = 1e6;
const CYCLE_NS = 8;
const BURST_BYTES = 16; // half the receive FIFO, where the real interrupt fires
const BOOT_WRITES_KEPT = 120;

function read(count) {
  const bytes = Buffer.alloc(count);
  for (let done = 0; done < count; ) {
    const got = readSync(0, bytes, done, count - done);
    if (!got) process.exit(0);
    done += got;
  }
  return bytes;
}

function receive() {
  const header = read(3);
  return [String.fromCharCode(header[0]), read(header.readUInt16LE(1))];
}

function send(kind, payload) {
  writeSync(1, Buffer.from([kind.charCodeAt(0), payload.length & 0xff, payload.length >> 8, ...payload]));
}

// One direction of a serial line: bytes reach the UART no sooner than the baud rate allows.
class Line {
  constructor(clock, uart) {
    Object.assign(this, { clock, uart, freeAtNs: 0 });
  }

  occupy(count, delayNs = 0) {
    this.freeAtNs = Math.max(this.freeAtNs, this.clock.nanos) + delayNs + (count * 10e9) / this.uart.baudRate;
  }

  deliver(bytes) {
    for (let at = 0; at < bytes.length && this.uart.enabled; at += BURST_BYTES) {
      const burst = bytes.subarray(at, at + BURST_BYTES);
      this.occupy(burst.length);
      const alarm = this.clock.createAlarm(() => burst.forEach((byte) => this.uart.feedByte(byte)));
      alarm.schedule(this.freeAtNs - this.clock.nanos);
    }
  }
}

class Pico {
  constructor() {
    ({ rp2040: this.mcu, clock: this.clock } = new Simulator());
    const { mcu } = this;
    Object.assign(this, { toHost: [], bootWrites: [], hung: false, watchdogFired: false, sliceEndNs: -LEAD_NS });
    mcu.logger = new ConsoleLogger(LogLevel.Error, true);
    const watchdog = mcu.peripherals[0x40058];
    watchdog.onWatchdogTrigger = () => {
      watchdog.alarm.enable = false; // or it fires again at once, for ever
      this.watchdogFired = true;
    };
    mcu.gpio[PIN.emulated].setInputValue(false);
    mcu.uart[0].onByte = (byte) => this.toHost.push(byte);
    this.hostLine = new Line(this.clock, mcu.uart[0]);
    this.connectBus();
    this.connectImu();
    this.logBootWrites();

    for (let at = 0; at < uf2.length; at += 512) {
      mcu.flash.set(uf2.subarray(at + 32, at + 32 + uf2.readUInt32LE(at + 16)), uf2.readUInt32LE(at + 12) - FLASH);
    }
    // There is no boot ROM, so do what it would.
    mcu.flash.subarray(0, 256).forEach((byte, at) => mcu.writeUint8(BOOT_BLOCK_IN_RAM + at, byte));
    mcu.core.PC = BOOT_BLOCK_IN_RAM;
  }

  connectBus() {
    const uart = this.mcu.uart[1];
    const direction = this.mcu.gpio[PIN.busDirection];
    const line = new Line(this.clock, uart);
    let sent = [];
    uart.onByte = (byte) => direction.value === GPIOPinState.High && sent.push(byte);
    direction.addListener((state) => {
      if (state !== GPIOPinState.Low || !sent.length) return;
      const baud = Buffer.alloc(4);
      baud.writeUInt32LE(uart.baudRate);
      send('B', [...baud, ...sent]);
      const [, reply] = receive();
      // The firmware would have waited on BUSY for this long, which the emulator does not model.
      line.occupy(sent.length);
      this.clock.tick(line.freeAtNs - this.clock.nanos);
      line.occupy(0, reply.readUInt32LE(0) * 1000);
      line.deliver(reply.subarray(4));
      sent = [];
    });
  }

  connectImu() {
    const spi = this.mcu.spi[0];
    const chipSelect = this.mcu.gpio[PIN.imuChipSelect];
    let sent = [];
    let readAhead = [];
    spi.onTransmit = (byte) => {
      const selected = chipSelect.value === GPIOPinState.Low;
      if (selected && !sent.length && byte & 0x80) {
        send('S', [byte & 0x7f]);
        readAhead = [0, ...receive()[1]];
      }
      spi.completeTransmit(selected ? (readAhead[sent.push(byte) - 1] ?? 0) : 0xff);
    };
    chipSelect.addListener(() => {
      if (sent.length && !readAhead.length) send('W', sent);
      [sent, readAhead] = [[], []];
    });
  }

  logBootWrites() {
    const { mcu } = this;
    const write = mcu.writeUint32;
    mcu.writeUint32 = (address, value) => {
      const unsigned = address >>> 0;
      if (unsigned >= PERIPHERALS.first || unsigned >>> 24 === PERIPHERALS.ssi >>> 24) {
        if (this.bootWrites.push([unsigned, value >>> 0]) === BOOT_WRITES_KEPT) mcu.writeUint32 = write;
      }
      write.call(mcu, address, value);
    };
  }

  runSlice(batteryCounts, fromHost) {
    const { clock, mcu } = this;
    const { core } = mcu;
    mcu.adc.channelValues[0] = batteryCounts;
    this.hostLine.deliver(fromHost);
    this.sliceEndNs += SLICE_NS;
    while (clock.nanos < this.sliceEndNs && !this.watchdogFired) {
      // rp2040js sleeps through an interrupt that was already pending.
      if (core.waiting && !this.hung && core.checkForInterrupts()) core.waiting = false;
      if (core.waiting || this.hung) {
        const leftNs = this.sliceEndNs - clock.nanos;
        clock.tick(clock.nextAlarm ? Math.min(clock.nanosToNextAlarm, leftNs) : leftNs);
      } else {
        clock.tick(core.executeInstruction() * CYCLE_NS);
      }
    }
    return this.toHost.splice(0);
  }
}

for (let pico = new Pico(); ; ) {
  const [kind, payload] = receive();
  if (kind === 'R') send('D', pico.runSlice(payload.readUInt16LE(0), payload.subarray(2)));
  if (kind === 'L') send('L', Buffer.from(JSON.stringify(pico.bootWrites)));
  if (kind === 'H') pico.hung = true;
  if (kind === 'X' || pico.watchdogFired) {
    pico = null;
    gc(); // its 16 MB of flash, which Node.js would keep for many restarts
    pico = new Pico();
  }
}
