// A driver and a port whose answers are in the asset: `node scripted-driver.js reference|port [IDENTITY]`.
// The asset has `describe`, and under each role's name its `frame` and any `header`. A string is an action.
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const [role, identity] = process.argv.slice(2);
const send = (line) => console.log(JSON.stringify(line));

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  if ('identify' in request) {
    send(identity ? { identity } : { error: 'unknown' });
    continue;
  }
  const asset = JSON.parse(readFileSync(request.asset, 'utf8'));
  const answer = 'describe' in request ? asset.describe : (asset[role] ?? asset.reference);
  if (answer === 'hang') continue;
  if (answer === 'die') {
    console.error('out of luck');
    process.exit(3);
  }
  if ('describe' in request) {
    send(answer);
    continue;
  }
  send({ trace: 1, format: request.format, fields: Object.keys(answer.frame), ...answer.header });
  let frames = 0;
  for (const step of request.steps.filter((step) => 'advance' in step)) {
    for (let left = step.frames ?? 1; left > 0; left--) send({ frame: frames++, ...answer.frame });
  }
  send({ end: frames });
}
