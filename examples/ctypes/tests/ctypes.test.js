import assert from 'node:assert/strict';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { check, fixture, program, root } from '../../../oracle/cli/tests/harness.js';

const adapter = join(root, 'examples/ctypes/adapter.py');
const port = ['--port', `python3 -B '${adapter}' '${join(dirname(program), 'librigproof.so')}'`];

// Requiring a group makes sure that it is compared.
const groups = {
  dragonbones: 'nested_bones,texture,uvs,indices,blend,color_offset,event_details,sounds,boxes,hits',
  spriter: 'texture,indices,slot_details,event_details,sounds,points,variables,tags',
  openbone: 'texture,uvs,indices,blend,slot_details,event_details,audio,states,boxes,masks,script_errors',
};

for (const [format, more] of Object.entries(groups)) {
  test(`the C API passes every ${format} fixture as a port`, () => {
    const fields = ['--fields', `bones,slots,events,${more}`];
    const without = format === 'dragonbones' ? ['--without', 'frame-cache'] : [];
    const { status, output, report } = check([
      fixture(format),
      '--traces',
      fixture(format),
      ...fields,
      ...without,
      ...port,
    ]);
    assert.equal(status, 0, output);
    assert.ok(report.summary.passed > 50);
    assert.equal(report.summary.passed + (report.summary.skipped ?? 0), report.summary.scenarios);
  });
}
