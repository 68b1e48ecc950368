// Ports for the tests of explore and shrink, made from the DragonBones reference. Usage: node picky-port.js NAME
import { readFileSync } from 'node:fs';
import { loadCore } from '../../formats/dragonbones/driver/core.js';
import { createRuntime } from '../../formats/dragonbones/driver/runtime.js';
import { serve, Unsupported } from '../../run/node/adapter.js';

const { core } = await loadCore();
const runtime = createRuntime(core, 'picky port');

function before(check) {
  const { start } = runtime;
  runtime.start = (scenario) => {
    check(readFileSync(scenario.asset, 'latin1'), scenario);
    return start(scenario);
  };
}

function afterFrame(edit) {
  const { start } = runtime;
  runtime.start = (scenario) => {
    const rig = start(scenario);
    return { apply: (step) => rig.apply(step), advance: (seconds) => edit(rig.advance(seconds)) };
  };
}

const ports = {
  // Its words name no feature.
  partial: () =>
    before((text, { steps }) => {
      if (/"ik":/.test(text)) throw new Unsupported('not there yet');
      if (steps.some((step) => 'flip' in step)) throw new Unsupported('no mirrors');
    }),
  nothing: () =>
    before(() => {
      throw new Unsupported('everything');
    }),
  'dies-on-meshes': () => before((text) => /"type": ?"mesh"/.test(text) && process.exit(3)),
  // Correct, but it rounds in another way.
  rounding() {
    const { toMatrix } = core.Transform.prototype;
    core.Transform.prototype.toMatrix = function (matrix) {
      toMatrix.call(this, matrix);
      matrix.tx *= 1 + 2 ** -47;
      matrix.ty *= 1 - 2 ** -47;
      return this;
    };
  },
  'rounding-and-no-bones'() {
    ports.rounding();
    afterFrame((frame) => ({ ...frame, bones: {} }));
  },
  'rounding-and-far-off'() {
    ports.rounding();
    afterFrame((frame) => ({
      ...frame,
      slots: frame.slots.map((slot) => ({ ...slot, vertices: Array.from(slot.vertices, (x) => x + 1e6) })),
    }));
  },
  'one-case': () =>
    before((_, { name }) => {
      if (name !== 'case-000001') throw new Unsupported('all but one');
    }),
  // As an adapter that ignores the options which it does not know.
  'basic-fades'() {
    const { start } = runtime;
    const basic = ({ fade, duration, times, layer }) =>
      JSON.parse(JSON.stringify({ fade, duration, times, layer }));
    runtime.start = (scenario) => {
      if (/"type": ?"(path|surface)"/.test(readFileSync(scenario.asset, 'latin1'))) process.exit(3);
      const rig = start(scenario);
      return {
        apply: (step) => rig.apply('fade' in step ? basic(step) : step),
        advance: (seconds) => rig.advance(seconds),
      };
    };
  },
  'two-faults'() {
    const { _computeB } = core.IKConstraint.prototype;
    core.IKConstraint.prototype._computeB = function () {
      this._bendPositive = !this._bendPositive;
      _computeB.call(this);
      this._bendPositive = !this._bendPositive;
    };
    afterFrame((frame) => ({ ...frame, slots: frame.slots.map((slot) => ({ ...slot, blend: 'normal' })) }));
  },
  'no-deform'() {
    core.DeformTimelineState.prototype.blend = () => {};
  },
};

ports[process.argv[2]]();
await serve(runtime);
