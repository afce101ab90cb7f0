import type { Settings } from '../options/training.ts';
import { ialsSettingsAt, ialsWalk, type OpenIals, type Shape } from './ials-space.ts';
import { type Point, rounded, type Walk, walk } from './walk.ts';

/** Where one algorithm's best settings are looked for. */
export interface Space {
  points(shape: Shape): Walk;
  /** What was given stays as it is. */
  settingsAt(point: Point, shape: Shape): Settings;
  /** Whether a trial is scored after every iteration, which finds their number too. */
  watched: boolean;
}

const legs = [
  { name: 'regularization', forth: [1 / 1.4, 1 / 1.6, 1 / 2], back: [1.4, 1.6, 2, 3] },
  { name: 'factors', forth: [2, 2], back: [1 / 2, 1 / 2, 1 / 2] },
  { name: 'learningRate', forth: [1 / 1.7, 1 / 1.7], back: [1.5, 1.5] },
  { name: 'regularization', forth: [1 / 1.2], back: [1.2] },
];

/** Multiples of the defaults. An algorithm that lacks an option spends no trial on it. */
function aroundDefaults(usual: Settings, explicit: object): Space {
  return {
    points: () => walk({ regularization: 1, factors: 1, learningRate: 1 }, legs),
    settingsAt(point) {
      const settings = { ...usual } as Record<string, unknown>;
      const scale = (name: string, to: (value: number) => number) => {
        if (name in settings && !(name in explicit)) settings[name] = to(settings[name] as number);
      };
      for (const name of ['regularization', 'userRegularization'])
        scale(name, (value) => rounded(value * point.regularization));
      scale('learningRate', (value) => rounded(value * point.learningRate));
      scale('factors', (value) => Math.ceil(value * point.factors));
      // Room for a slower setting to reach its best.
      const { passesPerFactor, factors } = settings as Record<string, number>;
      scale('iterations', (value) =>
        passesPerFactor ? passesPerFactor * factors : value * (usual.algorithm === 'bayes' ? 1 : 4),
      );
      return settings as Settings;
    },
    watched: usual.algorithm !== 'popularity',
  };
}

export function spaceOf(settings: Settings | OpenIals, explicit: object): Space {
  if (settings.algorithm !== 'ials') return aroundDefaults(settings, explicit);
  return {
    points: ialsWalk,
    settingsAt: (point, shape) => ialsSettingsAt(point, shape, settings),
    watched: false,
  };
}
