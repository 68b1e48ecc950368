// Panning and zooming, with a mouse or with fingers.

/**
 * @param {HTMLElement} surface
 * @param {(x: number, y: number) => void} pan In CSS pixels.
 * @param {(factor: number) => void} zoom
 */
export function onDragAndZoom(surface, pan, zoom) {
  /** @type {Map<number, PointerEvent>} */
  const held = new Map();
  const spread = () => {
    const [one, other] = held.values();
    return other && Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
  };
  surface.classList.add('draggable');
  surface.onpointerdown = (event) => {
    held.set(event.pointerId, event);
    surface.setPointerCapture(event.pointerId);
  };
  surface.onpointerup = surface.onpointercancel = (event) => held.delete(event.pointerId);
  surface.onpointermove = (event) => {
    const last = held.get(event.pointerId);
    if (!last) return;
    const before = spread();
    held.set(event.pointerId, event);
    if (before && spread()) zoom(spread() / before);
    pan((event.clientX - last.clientX) / held.size, (event.clientY - last.clientY) / held.size);
  };
  surface.onwheel = (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoom(event.deltaY < 0 ? 1.25 : 0.8);
  };
}
