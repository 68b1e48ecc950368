import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, fixture, root } from '../../../oracle/cli/tests/harness.js';

const skip = !existsSync(join(root, 'examples/pixi/node_modules')) && 'run `npm ci --prefix examples/pixi`';

function checkWith(runtime, ...names) {
  const port = `node '${join(root, 'examples/pixi/adapter.js')}' ${runtime}`;
  return check([...names.map((name) => fixture(`dragonbones/${name}`)), '--port', port]);
}

for (const [runtime, differsOn, kind, agreesOn] of [
  ['pixi-dragonbones-runtime', 'nested', /^event/, 'shared-deform'],
  ['pixi5-dragonbones', 'shared-deform', /^slot$/, 'nested'],
]) {
  test(`${runtime} agrees on hero and ${agreesOn}`, { skip }, () => {
    const { status, output, report } = checkWith(runtime, 'hero', agreesOn);
    assert.equal(status, 0, output);
    assert.ok(report.summary.events > 0);
  });

  test(`${runtime} differs on ${differsOn}`, { skip }, () => {
    const { status, output, scenarios } = checkWith(runtime, differsOn);
    assert.equal(status, 1, output);
    const kinds = scenarios.filter((each) => each.status === 'fail').map((each) => each.first.kind);
    assert.ok(kinds.length > 0);
    for (const each of kinds) assert.match(each, kind);
  });
}
