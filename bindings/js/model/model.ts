import type { Recommender } from '#wasm/serve.d.ts';
import { guard } from '../engine/guard.ts';
import type { ServingCore, StartServing } from '../engine/serving.ts';
import { LowrankError, show } from '../errors.ts';
import { deepFreeze } from '../freeze.ts';
import { type Id, IdTexts, toId } from '../ids.ts';
import { parseOptions } from '../options/parse.ts';
import { type RecommendOptions, recommendFields } from '../options/queries.ts';
import { writeModel } from './file.ts';
import type { ModelData, ModelInfo } from './info.ts';
import { toPerson, type Who } from './person.ts';

export interface Prediction {
  /** A rating, clipped to the range. */
  score: number;
  /** False when the answer rests on biases alone. */
  personalized: boolean;
}

export interface Recommendation {
  item: string;
  /** What the list is ordered by: the predicted rating before clipping. */
  score: number;
  /** What `predict` gives. */
  rating?: number;
  personalized: boolean;
}

/** A trained recommender. It is immutable, and needs no freeing. */
export class Model {
  readonly info: ModelInfo;
  readonly #data: ModelData;
  readonly #users: IdTexts;
  readonly #items: IdTexts;
  readonly #start: () => ServingCore;
  // Made on the first question, since a browser allows only about a hundred instances at once.
  #core?: ServingCore;
  #recommender?: Recommender;

  /** @internal */
  constructor(data: ModelData, start: StartServing) {
    this.info = deepFreeze(data.info);
    this.#data = data;
    this.#users = new IdTexts(data.users);
    this.#items = new IdTexts(data.items);
    this.#start = start;
  }

  /** @internal */
  static dataOf(model: Model): ModelData {
    if (model instanceof Model) return model.#data;
    throw new LowrankError(
      'INVALID_ARGUMENT',
      `\`model\` must be what train or loadModel gives, not ${show(model)}.`,
    );
  }

  /** The ids that the model knows, in order of first sight. */
  get users(): readonly string[] {
    return this.#users.all();
  }

  get items(): readonly string[] {
    return this.#items.all();
  }

  /** The rating that this person would give the item. */
  predict(who: Who, item: Id, options?: Record<string, never>): Prediction {
    parseOptions({}, options, 'predict');
    return this.#ask((recommender) => {
      const person = toPerson(who, recommender, this.#data.seen);
      const index = recommender.findItem(toId(item, () => 'The item'));
      const { ratings, personalized } = recommender.predict(person, index);
      return { score: ratings[0], personalized };
    });
  }

  /** The best items for this person, best first. */
  recommend(who: Who, options?: RecommendOptions): Recommendation[] {
    const { count, includeSeen, exclude, only } = parseOptions(
      recommendFields,
      options,
      'recommend',
    );
    const { items, scores, ratings, personalized } = this.#ask((recommender) => {
      const find = (ids: Iterable<Id>, name: string) =>
        Array.from(ids, (id) => recommender.findItem(toId(id, () => `An entry of \`${name}\``)));
      return recommender.recommend(toPerson(who, recommender, this.#data.seen), {
        count: Math.min(count, this.info.itemCount),
        includeSeen,
        exclude: exclude && find(exclude, 'exclude'),
        only: only && find(only, 'only'),
      });
    });
    return Array.from(items, (item, place) => ({
      item: this.#items.at(item),
      score: scores[place],
      rating: ratings[place],
      personalized,
    }));
  }

  /** The model as a safetensors file. It holds every user's id and ratings. */
  toBytes(): Uint8Array<ArrayBuffer> {
    this.#core ??= this.#start();
    return writeModel(this.#data, this.#core);
  }

  #ask<Answer>(question: (recommender: Recommender) => Answer): Answer {
    this.#core ??= this.#start();
    const core = this.#core;
    return guard(core, () => {
      const { parameters, users, items } = this.#data;
      this.#recommender ??= new core.Recommender(parameters, users, items);
      return question(this.#recommender);
    });
  }
}
