/** What every browser has and a simulated page lacks. */
import { recordCall } from '../observe/scene.js';
import { snapshot } from '../observe/snapshot.js';
import { asExecutor } from '../realm/intrinsics.js';
import type { Members } from '../realm/kinds.js';

const GLYPH = 10;
const SETTINGS = {
  font: '10px sans-serif',
  fillStyle: '#000000',
  strokeStyle: '#000000',
  filter: 'none',
  globalAlpha: 1,
  lineWidth: 1,
};

const nothing = (): undefined => undefined;
const listeners = { addEventListener: nothing, removeEventListener: nothing };

class Observer {
  observe = nothing;
  unobserve = nothing;
  disconnect = nothing;
}

/** Nothing is drawn, so each drawing call is recorded as an effect, with the settings that were in force. */
function drawingContext(canvas: object): object {
  const settings: Members = { ...SETTINGS };
  const measureText = (text: unknown): object => ({ width: String(text).length * GLYPH });
  const draw =
    (name: string) =>
    (...args: unknown[]): void =>
      asExecutor(() => recordCall({ name, role: 'effect', args: [...args, settings].map((it) => snapshot(it)) }));
  return new Proxy(settings, {
    get(_settings, key): unknown {
      if (typeof key === 'symbol' || key in settings || key === 'then') return settings[key];
      return key === 'canvas' ? canvas : key === 'measureText' ? measureText : draw(`canvas.${key}`);
    },
  });
}

export function fillGaps(window: Members): void {
  window.matchMedia ??= (media: string) => ({
    media,
    matches: false,
    addListener: nothing,
    removeListener: nothing,
    ...listeners,
  });
  window.ResizeObserver ??= Observer;
  window.IntersectionObserver ??= Observer;
  const contexts = new WeakMap<object, object>();
  (window.HTMLCanvasElement as { prototype: Members }).prototype.getContext = function (this: object, kind: unknown) {
    if (kind === '2d' && !contexts.has(this)) contexts.set(this, drawingContext(this));
    return kind === '2d' ? contexts.get(this) : null;
  };
}
