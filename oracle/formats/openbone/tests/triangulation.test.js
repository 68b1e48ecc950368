// The format takes its triangles from earcut, so the library itself is the reference here.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import earcut from 'earcut';
import { documentOf, framesOf, showing } from './documents.js';

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const below = (limit) => Math.floor(random() * limit);
const outline = (count, corner) =>
  Array.from({ length: count }, (_, i) => corner((2 * Math.PI * i) / count)).flat();
const star = (sense) => (angle) =>
  [Math.cos(angle), sense * Math.sin(angle)].map(
    (
      (r) => (v) =>
        v * r
    )(5 + random() * 50),
  );

const kinds = {
  'stars of either winding': () => outline(3 + below(30), star(below(2) ? 1 : -1)),
  'stars large enough for earcut to hash': () => outline(81 + below(40), star(1)),
  tangles: () => outline(below(25), () => [random() * 100, random() * 100]),
  'tangles on a grid, with repeated and collinear points': () =>
    outline(below(25), () => [below(5), below(5)]),
  'rings snapped to a grid': () =>
    outline(4 + below(100), (angle) => star(1)(angle).map((v) => Math.round(v / 8))),
};

for (const [kind, make] of Object.entries(kinds)) {
  test(`${kind} get earcut's indices`, () => {
    const outlines = Array.from({ length: 400 }, make);
    const shapes = outlines.map((points) => ({ type: 'shape', shape: 'polygon', points }));
    const [frame] = framesOf(documentOf(showing({ ...shapes })), [{ advance: 0 }]);
    assert.equal(frame.slots.length, outlines.length);
    outlines.forEach((points, i) =>
      assert.deepEqual(frame.slots[i].indices, earcut(points), `outline ${points}`),
    );
  });
}

test("rounded rectangles, whose arcs may share points, get earcut's indices", () => {
  const rectangles = Array.from({ length: 300 }, () => {
    const [width, height] = [10 * (1 + below(6)), 10 * (1 + below(6))];
    return {
      type: 'shape',
      shape: 'rect',
      x: below(3) * 17,
      y: below(3) * -9,
      width,
      height,
      radius: 5 * (1 + below(6)),
    };
  });
  const [frame] = framesOf(documentOf(showing({ ...rectangles })), [{ advance: 0 }]);
  rectangles.forEach(({ x, y, width, height, radius }, i) => {
    const r = Math.min(radius, width / 2, height / 2);
    const points = [
      [1, -1],
      [1, 1],
      [-1, 1],
      [-1, -1],
    ].flatMap(([right, up], corner) =>
      Array.from({ length: 9 }, (_, step) => {
        const angle = (90 * (corner - 1) + (90 * step) / 8) * (Math.PI / 180);
        return [
          x + (right * (width / 2 - r) + Math.cos(angle) * r),
          y + (up * (height / 2 - r) + Math.sin(angle) * r),
        ];
      }).flat(),
    );
    assert.deepEqual(frame.slots[i].indices, earcut(points), JSON.stringify(rectangles[i]));
  });
});
