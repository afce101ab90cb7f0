import type { ScoredModel } from 'lowrank';
import { counted, decimals } from '../format.ts';
import { progress, ratings, result, running, startTraining, stopTraining } from '../state.ts';
import { Status } from './status.tsx';

const measures = {
  ratings: {
    key: 'rmse',
    ours: 'This model’s RMSE',
    plain: 'The baseline’s RMSE',
    meaning:
      'RMSE is the typical error on ratings that were held out of training: lower is better. The baseline knows only how high each user and each item tends to rate.',
  },
  events: {
    key: 'ndcg',
    ours: 'This model’s NDCG@10',
    plain: 'Popularity’s NDCG@10',
    meaning:
      'NDCG@10 says how well each user’s top ten finds their held-out items, from 0 to 1: higher is better. Popularity gives everyone the same list.',
  },
} as const;

function Scores({ model, holdout, baseline }: ScoredModel) {
  const { key, ours, plain, meaning } = measures[model.info.kind];
  if (holdout?.[key] === undefined || baseline?.[key] === undefined)
    return <p>There are too few rows to hold any out.</p>;
  return (
    <>
      <dl class="scores">
        <div>
          <dt>{ours}</dt>
          <dd data-testid="holdout-score">{decimals(holdout[key], 4)}</dd>
        </div>
        <div>
          <dt>{plain}</dt>
          <dd data-testid="baseline-score">{decimals(baseline[key], 4)}</dd>
        </div>
      </dl>
      <p class="aside">{meaning}</p>
    </>
  );
}

export function TrainStep() {
  const data = ratings.value;
  const training = running.value === 'train';
  const { threads = 1, whyOneThread } = progress.value ?? {};
  return (
    <section>
      <h2>2. Train</h2>
      <div class="actions">
        <button
          type="button"
          class="primary"
          data-testid="train"
          disabled={!data || training}
          onClick={() => data && startTraining(data)}
        >
          Train
        </button>
        {training && (
          <button type="button" data-testid="stop" onClick={stopTraining}>
            Stop, and keep the model so far
          </button>
        )}
        {!data && <span class="aside">There is nothing to set. It only needs data.</span>}
      </div>
      <Status step="train" />
      {result.value && (
        <div aria-live="polite">
          <Scores {...result.value} />
          <p class="aside" data-testid="timing">
            Learned from {counted(result.value.model.info.rowsUsed, 'row')} in{' '}
            {result.value.seconds.toFixed(1)} s, on {counted(threads, 'thread')}. {whyOneThread}
          </p>
        </div>
      )}
    </section>
  );
}
