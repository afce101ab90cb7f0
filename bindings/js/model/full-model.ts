import type { Selection } from '../engine/data.ts';
import { runJob, startJob } from '../engine/job.ts';
import { parseOptions } from '../options/parse.ts';
import { type RecommendOptions, recommendFields } from '../options/queries.ts';
import { type LoadOptions, type RunOptions, runFields } from '../options/running.ts';
import { type Ratings, ratingsData } from '../ratings.ts';
import type { ByteSource } from '../sources/source.ts';
import type { Recommendation } from './answers.ts';
import { load } from './load.ts';
import { Model } from './model.ts';

export interface UserList {
  user: string;
  items: Recommendation[];
}

/** A trained recommender. It is immutable, and needs no freeing. One from `lowrank/serve` lacks `predictAll` and `recommendAll`, which need the worker. */
export class FullModel extends Model {
  /** What `predict` gives for each row, in the order of the rows. */
  async predictAll(ratings: Ratings, given?: RunOptions): Promise<Float32Array> {
    const rows = ratingsData(ratings, 'ratings');
    return runJob(parseOptions(runFields, given, 'predictAll'), ratings.size, async (job) => {
      const predictions = await job.call('predictAll', Model.dataOf(this).named, rows);
      job.report({ phase: 'predict', fraction: 1 });
      return predictions;
    });
  }

  /** What `recommend` gives for each user. Lists are made only a little ahead of being read. */
  recommendAll(given?: RecommendOptions & RunOptions): AsyncGenerator<UserList, void, undefined> {
    const options = parseOptions({ ...recommendFields, ...runFields }, given, 'recommendAll');
    return this.#lists(this.selection('item', options), options);
  }

  async *#lists(
    selection: Selection,
    options: RunOptions,
  ): AsyncGenerator<UserList, void, undefined> {
    const { named, seen } = Model.dataOf(this);
    const { users } = this;
    const job = await startJob(options, users.length + this.info.itemCount);
    try {
      await job.call('startLists', named.parameters, seen, selection);
      let next = job.call('nextLists');
      for (let done = 0; done < users.length; ) {
        const { starts, items, scores, ratings, personalized } = await next;
        const first = done;
        done += personalized.length;
        if (done < users.length) next = job.call('nextLists');
        // Its failure is thrown by the next await, if there is one.
        next.catch(() => {});
        for (let place = 0; place < personalized.length; place++) {
          options.signal?.throwIfAborted();
          const [start, end] = [starts[place], starts[place + 1]];
          const list = {
            rows: items.subarray(start, end),
            scores: scores.subarray(start, end),
            ratings: ratings.length > 0 ? ratings.subarray(start, end) : ratings,
            personalized: personalized[place] > 0,
          };
          yield { user: users[first + place], items: this.recommendations(list) };
        }
        job.report({ phase: 'recommend', fraction: done / users.length });
      }
      await next;
    } finally {
      job.end();
    }
  }
}

/** Opens what `toBytes` gave. The model gives the same answers as the one that was saved. */
export function loadModel(source: ByteSource, options?: LoadOptions): Promise<FullModel> {
  return load(FullModel, source, options);
}
