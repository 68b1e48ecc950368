// Has PixiJS draw a rig in Chromium. Usage: node screenshots.js [antialias] [nearest]
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { openEngine } from './browser.js';

const engine = await openEngine(process.argv.slice(2));
/** @param {object} line */
const send = (line) => console.log(JSON.stringify(line));

/** @param {import('./page.js').Scenario} scenario */
async function play(scenario) {
  const { format, steps, camera } = scenario;
  await engine.build(scenario);
  send({ trace: 1, format, producer: engine.name, fields: ['pixels'] });
  let frame = 0;
  for (const step of steps) {
    const frames = 'advance' in step ? (step.frames ?? 1) : 0;
    if (frames === 0) await engine.apply(step);
    for (const end = frame + frames; frame < end; frame++) {
      engine.advance(step.advance);
      const pixels = camera.frames.includes(frame) ? join(camera.folder, `${frame}.png`) : undefined;
      if (pixels) writeFileSync(pixels, await engine.screenshot());
      send({ frame, pixels });
    }
  }
  send({ end: frame });
}

for await (const line of createInterface({ input: process.stdin })) {
  await play(JSON.parse(line)).catch((error) => send(error.answer ?? { error: error.message }));
}
await engine.close();
