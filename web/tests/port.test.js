import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, fixture, root } from '../../oracle/cli/tests/harness.js';
import { folder } from './installed.js';

const port = ['--port', `node '${join(root, 'web/adapter/main.js')}' '${folder}'`];

// Requiring a group makes sure that it is compared.
const groups = {
  dragonbones: 'nested_bones,texture,uvs,indices,blend,color_offset,event_details,sounds,boxes,hits',
  spriter: 'texture,indices,slot_details,event_details,sounds,points,variables,tags,time',
  openbone:
    'texture,uvs,indices,blend,slot_details,event_details,audio,states,boxes,masks,styles,script_errors',
};

for (const [format, more] of Object.entries(groups)) {
  test(`the package passes every ${format} fixture as a port`, () => {
    const without = format === 'dragonbones' ? ['--without', 'frame-cache'] : [];
    const recorded = [fixture(format), '--traces', fixture(format)];
    const { status, output, report } = check([
      ...recorded,
      '--fields',
      `bones,slots,events,${more}`,
      ...without,
      ...port,
    ]);
    assert.equal(status, 0, output);
    assert.ok(report.summary.passed > 50);
    assert.equal(report.summary.passed + (report.summary.skipped ?? 0), report.summary.scenarios);
  });
}

test('the frame cache is unsupported, and does not pass', () => {
  const cached = fixture('dragonbones/game-cache');
  const { status, output } = check([cached, '--traces', cached, ...port]);
  assert.equal(status, 1, output);
  assert.match(output, /support.*cache_frame_rate/);
});
