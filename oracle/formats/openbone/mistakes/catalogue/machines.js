// Mistakes in state machines and their scripts.
import { frameByFrame, mistake } from '../../../../mistakes/relay.js';
import { dropping, each, having, keeping, setting } from '../../../../mistakes/tree.js';

const STATES = 'stateMachines.layers.states';

export const machines = [
  mistake('state-speed-ignored', 'state-machine', 'Every state plays at a speed of 1', {
    asset: each(STATES, dropping('speed')),
  }),
  mistake(
    'blend-by-position',
    'blend-state',
    "A blend's animations stand at 0, 1, 2 in the order of the file",
    {
      asset: each(STATES, ({ blend = [] }) => {
        for (const [index, entry] of blend.entries()) entry.value = index;
      }),
    },
  ),
  mistake('transitions-cut', 'transition', "A transition's duration is not read", {
    folder: 'state-machine',
    asset: each('stateMachines.layers.transitions', setting({ duration: 0 })),
  }),
  mistake('click-on-press', 'listener', 'A click fires as the pointer goes down', {
    folder: 'listeners',
    asset: each('stateMachines.listeners', setting({ event: 'down' }), having('event', 'click')),
  }),
  mistake('only-bones-are-bound', 'binding', 'Bindings of slots and constraints are skipped', {
    folder: 'listeners',
    asset: each('stateMachines', keeping('bindings', having('target', 'bone'))),
  }),
  mistake('overrides-last-a-frame', 'script', 'What a script has set is forgotten before each frame', {
    steps: (steps) =>
      frameByFrame(steps).flatMap((step) => ('advance' in step ? [{ reset: 'overrides' }, step] : step)),
  }),
  mistake('states-have-no-scripts', 'script', "Only the machine's own scripts run", {
    asset: each(STATES, dropping('scripts')),
  }),
  mistake(
    'hooks-must-be-global',
    'script',
    'A hook is looked for on the global object, where `const` does not put it',
    {
      asset: each(
        'scripts',
        (script) => (script.code &&= script.code.replace(/\b(const|let) on[A-Z]/g, '$&_')),
      ),
    },
  ),
];
