// A port for tests: the DragonBones reference with one fault. Usage: node faulty-port.js FAULT [SCENARIO-NAME]
// The fault applies to the named scenario, or to all.
import { spawn } from 'node:child_process';
import { appendFileSync, writeSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { loadCore } from '../../formats/dragonbones/driver/core.js';
import { createRuntime } from '../../formats/dragonbones/driver/runtime.js';
import { toJson } from '../../run/node/trace-writer.js';

const [faultName, onlyScenario] = process.argv.slice(2);
const { core } = await loadCore();
const runtime = createRuntime(core, 'faulty port');
const CORE_GROUPS = ['bones', 'slots', 'events'];

function write(text) {
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length;) at += writeSync(1, bytes, at);
}
const send = (line) => write(`${typeof line === 'string' ? line : toJson(line)}\n`);

/** `stepOf` may change each step's length. */
function play(scenario, stepOf = (seconds) => seconds) {
  const rig = runtime.start(scenario);
  const frames = [];
  for (const step of scenario.steps) {
    if (!('advance' in step)) rig.apply(step);
    for (let left = ('advance' in step) ? (step.frames ?? 1) : 0; left > 0; left--) {
      frames.push(JSON.parse(toJson(rig.advance(stepOf(step.advance, frames.length)))));
    }
  }
  return frames;
}

function linesOf(frames, fields = CORE_GROUPS) {
  const header = { trace: 1, format: 'dragonbones', producer: 'faulty port', fields };
  return [header, ...frames.map((frame, i) => ({ ...frame, frame: i })), { end: frames.length }];
}

const edited = (edit) => (scenario) => {
  const frames = play(scenario);
  edit(frames, scenario);
  linesOf(frames).forEach(send);
};
const eachFrame = (edit) => edited((frames) => frames.forEach(edit));
const broken = (rewrite) => (scenario) => rewrite(linesOf(play(scenario))).forEach(send);
const forever = (action) => {
  for (;;) action();
};
const sleep = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);

function withPatch(prototype, name, wrap) {
  return (scenario) => {
    const original = prototype[name];
    prototype[name] = wrap(original);
    linesOf(play(scenario)).forEach(send);
    prototype[name] = original;
  };
}

function delayEvents(frames) {
  frames.map((frame) => frame.events).forEach((_, i, events) => (frames[i].events = events[i - 1] ?? []));
}

const flipBend = (original) =>
  function () {
    this._bendPositive = !this._bendPositive;
    original.call(this);
    this._bendPositive = !this._bendPositive;
  };

/** As by an engine whose sprites have a rotation and two scales. Every slot hangs on the bone `limb`. */
function drawUpright({ bones, slots }, signOf) {
  const [a, b, c, d, x, y] = bones.limb;
  const det = a * d - b * c;
  const ratio = (signOf(det) * Math.hypot(c, d)) / Math.hypot(a, b);
  for (const { vertices } of slots) {
    for (let i = 0; i < vertices.length; i += 2) {
      const [dx, dy] = [vertices[i] - x, vertices[i + 1] - y];
      const [u, v] = [(d * dx - c * dy) / det, (a * dy - b * dx) / det];
      vertices.splice(i, 2, x + a * u - b * ratio * v, y + b * u + a * ratio * v);
    }
  }
}

const without = (isLost) => (scenario) =>
  faults.none({ ...scenario, steps: scenario.steps.filter((step) => !isLost(step)) });
const losing = (type) => (frame) => (frame.events = frame.events.filter((event) => event.type !== type));

const faults = {
  none: edited(() => {}),
  'all-groups': (scenario) => linesOf(play(scenario), runtime.fields).forEach(send),
  'bones-only': (scenario) => linesOf(play(scenario), ['bones']).forEach(send),
  'slots-only': (scenario) => linesOf(play(scenario), ['slots']).forEach(send),
  float32: (scenario) => {
    let [exact, rounded] = [0, 0];
    const frames = play(scenario, (seconds) => {
      rounded = Math.fround(rounded + Math.fround(seconds));
      return -exact + (exact = rounded);
    });
    const round = (_, value) => (typeof value === 'number' ? Math.fround(value) : value);
    linesOf(JSON.parse(JSON.stringify(frames), round)).forEach(send);
  },

  vertex: edited((frames) => (frames[2].slots[1].vertices[3] += 1e-6)),
  noise: eachFrame((frame) => (frame.bones.root[4] += 1.5e-9)),
  'ik-bend': withPatch(core.IKConstraint.prototype, '_computeB', flipBend),
  'y-up': eachFrame((frame) =>
    Object.values(frame.bones).forEach((m) => [1, 2, 5].forEach((i) => (m[i] *= -1))),
  ),
  'late-pose': edited((frames) =>
    frames
      .map((frame) => frame.bones)
      .forEach((_, i, bones) => (frames[i].bones = bones[Math.max(i - 2, 0)])),
  ),
  'slow-clock': (scenario) => linesOf(play(scenario, (seconds) => seconds * (1 - 1e-12))).forEach(send),
  'late-events': edited(delayEvents),
  'late-events-but-the-first': edited((frames) => delayEvents(frames.slice(1))),
  'late-events-and-vertex': edited((frames) => {
    delayEvents(frames);
    frames[2].slots[1].vertices[3] += 1;
  }),
  'lost-event': edited((frames) => frames[0].events.shift()),
  'lost-frame-events': eachFrame(losing('frameEvent')),
  'lost-completions': eachFrame(losing('complete')),
  'first-atlas': (scenario) => faults.none({ ...scenario, atlases: scenario.atlases.slice(0, 1) }),
  'last-atlas': (scenario) => faults.none({ ...scenario, atlases: scenario.atlases.slice(-1) }),
  upright: eachFrame((frame) => drawUpright(frame, Math.sign)),
  unmirrored: eachFrame((frame) => drawUpright(frame, () => 1)),
  opaque: eachFrame((frame) => frame.slots.forEach((slot) => (slot.color[3] = 1))),
  'no-seek': without((step) => 'seek' in step),
  'lost-slot': eachFrame((frame) => frame.slots.splice(2, 1)),

  crash: (scenario) => {
    linesOf(play(scenario)).slice(0, 3).forEach(send);
    writeSync(2, 'assertion failed: <b>bone</b> != null\n');
    process.kill(process.pid, 'SIGKILL');
  },
  hang: () => {
    const helper = spawn('sleep', ['600'], { stdio: 'ignore' });
    appendFileSync(process.env.PID_FILE, `${process.pid}\n${helper.pid}\n`);
    writeSync(2, 'waiting for ever\n');
    sleep();
  },
  'flood-frames': (scenario) => {
    const [header, frame] = linesOf(play(scenario));
    send(header);
    for (let i = 0; ; i++) send({ ...frame, frame: i });
  },
  'flood-line': () => forever(() => write('x'.repeat(1 << 20))),
  'flood-blank': () => forever(() => write('\n'.repeat(1 << 10))),
  'flood-stderr': (scenario) => {
    for (let i = 0; i < 100; i++) writeSync(2, `${'debug '.repeat(2000)}\n`);
    faults.none(scenario);
  },
  stray: broken((lines) => lines.toSpliced(2, 0, 'Loading texture...')),
  'stray-after-end': (scenario) => write(`${linesOf(play(scenario)).map(toJson).join('\n')}\nbye\n`),
  short: (scenario) => linesOf(play(scenario).slice(0, -1)).forEach(send),
  'lost-group': broken((lines) => lines.with(2, { ...lines[2], slots: undefined })),
  sparse: broken((lines) => lines.with(0, { ...lines[0], sparse: true })),
  error: () => send({ error: 'no such file' }),
  'each-unsupported': ({ name }) => send({ unsupported: name }),
  unsupported: broken((lines) => [...lines.slice(0, 2), { unsupported: 'two-bone IK' }]),
};

for await (const line of createInterface({ input: process.stdin })) {
  const scenario = JSON.parse(line);
  faults[[undefined, scenario.name].includes(onlyScenario) ? faultName : 'none'](scenario);
}
