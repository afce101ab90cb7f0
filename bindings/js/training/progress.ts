import type { Progress, RunOptions } from '../options/running.ts';

/** Makes one stage's progress a stretch of the whole call's. */
export function stretch(
  onProgress: RunOptions['onProgress'],
  from: number,
  to: number,
  phase?: Progress['phase'],
): RunOptions['onProgress'] {
  return (
    onProgress &&
    ((progress) =>
      onProgress({
        ...progress,
        phase: progress.phase === 'train' && phase ? phase : progress.phase,
        fraction: from + (to - from) * (progress.fraction ?? 0),
      }))
  );
}
